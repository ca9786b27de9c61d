-- The global `wildkin`, which docs/luanti.md describes. Any mod may use all of it.
local Creature = require("creature")
local appearances = require("appearances")
local biomes = require("biomes")
local bodies = require("bodies")
local commands = require("commands")
local hooks = require("hooks")
local items = require("items")
local native = require("native")
local puppets = require("puppets")
local state = require("state")

local api = {
	command = commands.run,
	creature = Creature.new,
	register_appearance = appearances.register,
}

---@return boolean running
---@return string? problem
function api.is_running()
	return not state.problem, state.problem
end

---@param role string
---@param pos Vector Of the feet.
---@param options {count: integer?, yaw: number?, find_spot: boolean?}?
---@return Creature? creature It, or the leader of the flock.
---@return string? problem
function api.spawn(role, pos, options)
	if state.problem then
		return nil, "Wildkin is not running: " .. state.problem
	end
	options = options or {}
	local id, problem = native.spawn({
		role = role,
		position = pos,
		yaw = options.yaw or math.random() * 2 * math.pi,
		count = options.count,
		find_spot = options.find_spot,
	})
	local key = id and native.key_of(id)
	return key and Creature.new(key), problem
end

--- The creature that an object shows, if it shows one.
---@param object ObjectRef
---@return Creature?
function api.creature_of(object)
	local entity = object:get_luaentity()
	return entity and entity.name == "wildkin:creature" and entity.puppet and Creature.new(entity.puppet.key) or nil
end

--- Those that are in a player's view.
---@param pos Vector
---@param radius number
---@return Creature[]
function api.creatures_near(pos, radius)
	local found = {}
	for _, puppet in pairs(puppets.by_id) do
		if puppet.object and vector.distance(puppet.object:get_pos(), pos) <= radius then
			found[#found + 1] = Creature.new(puppet.key)
		end
	end
	return found
end

---@param event string
---@param listener Hook
function api.register_on(event, listener)
	hooks.listeners[event] = hooks.listeners[event] or {}
	table.insert(hooks.listeners[event], listener)
end

--- Runs after each tick in which a role has run EmitEvent with this name.
---@param name string
---@param action Hook
function api.register_action(name, action)
	hooks.actions[name:lower()] = action
end

---@param id string
---@param ... string The game's items, of which the first that exists is used.
function api.register_item(id, ...)
	items.register(id, { ... })
end

---@param name string Luanti's.
---@param biome string One of Wildkin's biomes, or an environment of a spawn file.
function api.register_biome(name, biome)
	biomes.registered[name] = biome
end

---@param entity string
---@param definition {role: string?, faction: string?}?
function api.register_body(entity, definition)
	bodies.registered[entity] = table.copy(definition or {})
end

return api
