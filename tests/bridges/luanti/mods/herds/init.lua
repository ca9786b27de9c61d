local function register(name, particulars)
	local definition = {
		collisionbox = { -0.4, 0, -0.4, 0.4, 1, 0.4 },
		visual = "cube",
		textures = { { "wool_white.png" } },
		hp_min = 18,
		hp_max = 18,
		armor = 100,
		walk_velocity = 1,
		jump = true,
		stepheight = 1.1,
		fear_height = 3,
		lava_damage = 5,
		view_range = 8,
		makes_footstep_sound = true,
		animation = { speed_normal = 30, stand_start = 1, stand_end = 25, walk_start = 26, walk_end = 50 },
	}
	for key, value in pairs(particulars) do
		definition[key] = value
	end
	mobs:register_mob("herds:" .. name, definition)
end

register("sheep", {
	type = "animal",
	passive = true,
	run_velocity = 4.5,
	runaway = true,
	runaway_from = { "herds:wolf" },
	follow = { "farming:wheat" },
})
register("wolf", { type = "animal", attack_type = "dogfight", group_attack = true, run_velocity = 6, damage = 3 })
