-- A puppet is the Luanti object that shows a creature. Only creatures near a player have one. It
-- has no physics and no on_step, is never saved, and is written only when it strays from its course.
local animation = require("animation")
local appearances = require("appearances")
local bodies = require("bodies")
local effects = require("effects")
local native = require("native")
local players = require("players")
local state = require("state")
local text = require("text")

local puppets = {}

---@class Puppet
---@field id Id
---@field key number
---@field object ObjectRef? Absent while Luanti has taken it away.
---@field role string
---@field name string
---@field appearance Appearance
---@field properties table
---@field size number
---@field position Vector As last told.
---@field velocity Vector
---@field rotation Vector
---@field speed number
---@field pose string
---@field status string
---@field action string?
---@field playing Animation?
---@field rate number

---@type table<Id, Puppet>
puppets.by_id = {}

-- As in wildkin/game/drawing.h.
local ENTERED, LEFT, MOVED, TURNED, ANIMATED, RESTYLED = 1, 2, 4, 8, 32, 128
local KNOCKBACK, LIFT = 5, 3 -- nodes a second
local band = bit.band

---@type table<Puppet, boolean> Those that are in view and have no object.
local lost = {}

core.register_entity("wildkin:creature", {
	initial_properties = {
		visual = "mesh",
		physical = false,
		static_save = false,
		-- A client that expects its hit to kill hides the object.
		hp_max = 65535,
		damage_texture_modifier = "",
	},

	on_punch = function(self, puncher, _, _, direction, damage)
		if self.puppet and damage > 0 then
			local push = vector.multiply(vector.normalize(vector.new(direction.x, 0, direction.z)), KNOCKBACK)
			native.hurt({
				victim = self.puppet.id,
				attacker = puppets.id_of(puncher),
				amount = damage * state.health_scale,
				knockback = vector.offset(push, 0, LIFT, 0),
			})
		end
		return true
	end,

	on_rightclick = function(self, clicker)
		local player = players.find("object", clicker)
		if self.puppet and player and player.id then
			native.interact(player.id, self.puppet.id)
		end
	end,

	on_deactivate = function(self)
		if self.puppet then
			self.puppet.object, lost[self.puppet] = nil, true
		end
	end,
})

--- The library's id for any object: a puppet, a player or another mod's entity.
---@param object ObjectRef?
---@return Id?
function puppets.id_of(object)
	local entity = object and object:get_luaentity()
	if entity and entity.name == "wildkin:creature" then
		return entity.puppet and entity.puppet.id
	end
	return bodies.id_of(object)
end

---@param puppet Puppet
local function make_object(puppet)
	local object = core.compare_block_status(puppet.position, "loaded")
		and core.add_entity(puppet.position, "wildkin:creature")
	lost[puppet] = not object or nil
	if object then
		object:get_luaentity().puppet = puppet
		object:set_properties(puppet.properties)
		object:set_rotation(puppet.rotation)
		object:set_velocity(puppet.velocity)
		puppet.object, puppet.playing = object, nil
		animation.update(puppet)
	end
end

---@param puppet Puppet
local function remove(puppet)
	local object = puppet.object
	puppets.by_id[puppet.id], lost[puppet], puppet.object = nil, nil, nil
	if object then
		if puppet.pose == "die" then
			effects.puff(object:get_pos(), "#e8e8e0", 16)
		end
		object:get_luaentity().puppet = nil
		object:remove()
	end
end

---@param puppet Puppet
---@param figure Figure
local function restyle(puppet, figure)
	local appearance = appearances.find(figure.appearance, "Unknown")
	local size, half = figure.height / appearance.height, figure.width / 2
	local box = { -half, 0, -half, half, figure.height, half }
	puppet.key, puppet.role, puppet.appearance, puppet.size = figure.key, figure.role, appearance, size
	puppet.name = text.plain(figure.name == figure.role and figure.role:gsub("_", " ") or figure.name)
	puppet.playing = nil
	puppet.properties = {
		mesh = appearance.mesh,
		textures = appearances.textures(appearance, figure.key),
		visual_size = { x = size, y = size, z = size },
		collisionbox = box,
		selectionbox = box,
		infotext = puppet.name,
		makes_footstep_sound = figure.height > 0.5,
	}
	if puppet.object then
		puppet.object:set_properties(puppet.properties)
	end
end

---@param puppet Puppet
---@param figure Figure
local function move(puppet, figure)
	local position, velocity, from, at = puppet.position, puppet.velocity, figure.position, figure.velocity
	position.x, position.y, position.z = from.x, from.y, from.z
	velocity.x, velocity.y, velocity.z = at.x, at.y, at.z
	local rise = puppet.pose ~= "" and at.y or 0
	puppet.speed = math.sqrt(at.x * at.x + rise * rise + at.z * at.z)
	if puppet.object then
		puppet.object:move_to(position, true)
		puppet.object:set_velocity(velocity)
	end
end

---@param puppet Puppet
---@param figure Figure
local function turn(puppet, figure)
	puppet.rotation.x, puppet.rotation.y = figure.pitch, figure.yaw + (puppet.appearance.yaw or 0)
	if puppet.object then
		puppet.object:set_rotation(puppet.rotation)
	end
end

---@param puppet Puppet
---@param figure Figure
local function pose(puppet, figure)
	puppet.pose, puppet.status = figure.pose, figure.status:lower()
	if figure.action ~= puppet.action then
		puppet.action = figure.action
		animation.gesture(puppet, figure.action)
	end
	if figure.pose == "die" and puppet.object then
		puppet.object:set_properties({ pointable = false })
	end
end

---@param figure Figure
local function show(figure)
	local changes, puppet = figure.changes, puppets.by_id[figure.id]
	if band(changes, LEFT) ~= 0 then
		return puppet and remove(puppet)
	elseif not puppet then
		---@diagnostic disable-next-line: missing-fields
		puppet = { id = figure.id, position = vector.zero(), velocity = vector.zero(), rotation = vector.zero() }
		puppets.by_id[figure.id] = puppet
	end
	if band(changes, RESTYLED) ~= 0 then
		restyle(puppet, figure)
	end
	if band(changes, ANIMATED) ~= 0 then
		pose(puppet, figure)
	end
	if band(changes, MOVED) ~= 0 then
		move(puppet, figure)
	end
	if band(changes, TURNED) ~= 0 then
		turn(puppet, figure)
	end
	if band(changes, ENTERED) ~= 0 and not puppet.object then
		make_object(puppet)
	else
		animation.update(puppet)
	end
end

---@type View
local view = { range = state.view_range, position_slack = 0.08, angle_slack = 6, slack_distance = 12, step = 0 }
---@type Figure[]
local figures = {}
local next_search = 0.0

---@param seconds number
function puppets.step(seconds)
	view.step = seconds
	for index = 1, native.read_view(players.list, view, figures) do
		show(figures[index])
	end
	animation.step()
	if state.now >= next_search then
		next_search = state.now + 1
		for puppet in pairs(lost) do
			make_object(puppet)
		end
	end
end

return puppets
