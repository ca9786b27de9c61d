-- A creature as other mods hold it: by its key, which outlasts sleep and restarts.
local commands = require("commands")
local native = require("native")
local puppets = require("puppets")
local state = require("state")

---@class Creature
---@field key number
local Creature = {}
Creature.__index = Creature

local ABSENT = "the creature is asleep or gone"

---@param key number
---@return Creature
function Creature.new(key)
	return setmetatable({ key = key }, Creature)
end

---@param other Creature
---@return boolean
function Creature:__eq(other)
	return self.key == other.key
end

---@param who Creature|ObjectRef|nil
---@return Id?
local function id_of(who)
	if state.problem or not who then
		return nil
	elseif getmetatable(who) == Creature then
		return (native.find(who.key --[[@as number]]))
	end
	return puppets.id_of(who --[[@as ObjectRef]])
end

--- Runs the command `verb CREATURE rest`.
---@param verb string
---@param rest string?
---@return table? reply
---@return string? problem
function Creature:command(verb, rest)
	local id = id_of(self)
	if not id then
		return nil, ABSENT
	end
	return commands.run_on(verb, id, rest)
end

--- Its role, state, health, targets and all else that the command `get` tells.
---@return table? reply
---@return string? problem
function Creature:get()
	local reply, problem = self:command("get")
	return reply and reply.entity, problem
end

---@return Vector?
function Creature:get_pos()
	local reply = self:get()
	return reply and vector.subtract(vector.new(unpack(reply.position)), 0.5)
end

--- Only while a player is near.
---@return ObjectRef?
function Creature:get_object()
	local puppet = puppets.by_id[id_of(self) or 0]
	return puppet and puppet.object
end

---@param pos Vector
function Creature:set_pos(pos)
	return self:command("teleport", ("%f %f %f"):format(pos.x + 0.5, pos.y + 0.5, pos.z + 0.5))
end

---@param name string
function Creature:set_state(name)
	return self:command("state", name)
end

---@param target Creature|ObjectRef
---@param slot string?
function Creature:set_target(target, slot)
	local id = id_of(target)
	if not id then
		return nil, "creatures cannot sense that target"
	end
	return self:command("target", ("%d %s"):format(native.number_of(id), slot or ""))
end

---@param amount number In Luanti's points.
---@param attacker Creature|ObjectRef|nil
function Creature:hurt(amount, attacker)
	local id = id_of(self)
	if not id then
		return nil, ABSENT
	end
	return native.hurt({ victim = id, attacker = id_of(attacker), amount = amount * state.health_scale })
end

--- A wild creature leaves when no player is near. From now on, this one stays.
function Creature:keep()
	local id = id_of(self)
	if not id then
		return nil, ABSENT
	end
	return native.keep(id)
end

function Creature:remove()
	return self:command("remove")
end

return Creature
