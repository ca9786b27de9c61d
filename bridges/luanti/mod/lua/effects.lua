-- What is only for show: particles, the flash of a wound, and projectiles in flight.
local appearances = require("appearances")

local effects = {}

local WHITE = "[png:" .. core.encode_base64(core.encode_png(1, 1, { "#ffffff" }))
local LONGEST_FLIGHT = 20 -- seconds

---@param pos Vector
---@param colour string
---@param amount integer
function effects.puff(pos, colour, amount)
	core.add_particlespawner({
		amount = amount,
		time = 0.1,
		minpos = vector.offset(pos, -0.3, 0.1, -0.3),
		maxpos = vector.offset(pos, 0.3, 0.6, 0.3),
		minvel = vector.new(-1, 0.5, -1),
		maxvel = vector.new(1, 2, 1),
		minacc = vector.new(0, -4, 0),
		maxacc = vector.new(0, -2, 0),
		minexptime = 0.4,
		maxexptime = 0.8,
		minsize = 0.6,
		maxsize = 1.4,
		texture = WHITE .. "^[multiply:" .. colour,
	})
end

---@param object ObjectRef
function effects.wound(object)
	object:set_texture_mod("^[colorize:#d01010:110")
	core.after(0.25, object.set_texture_mod, object, "")
end

core.register_entity("wildkin:projectile", {
	initial_properties = { visual = "mesh", physical = false, pointable = false, static_save = false },
	on_step = function(self)
		self.object:set_rotation(vector.dir_to_rotation(self.object:get_velocity()))
	end,
	on_punch = function()
		return true
	end,
})

---@type table<Id, ObjectRef>
local flying = {}

---@param id Id
function effects.land(id)
	if flying[id] then
		flying[id]:remove()
		flying[id] = nil
	end
end

---@param shot Report
function effects.shoot(shot)
	local object = core.add_entity(shot.position, "wildkin:projectile")
	if object then
		local appearance = appearances.find(shot.name, "Unknown_Projectile")
		object:set_properties({ mesh = appearance.mesh, textures = appearances.textures(appearance, 0) })
		object:set_velocity(shot.vector)
		object:set_acceleration(vector.new(0, -shot.amount, 0))
		flying[shot.other] = object
		core.after(LONGEST_FLIGHT, effects.land, shot.other)
	end
end

return effects
