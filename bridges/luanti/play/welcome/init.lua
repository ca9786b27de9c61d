-- Each is a role, its number, and how far east and north of the player it stands.
local FLOCKS = { { "Sheep", 7, -4, 9 }, { "Crow", 3, 3, 7 }, { "Wolf", 3, 12, 14 } }

---@param middle Vector
local function populate(middle)
	for _, flock in ipairs(FLOCKS) do
		local role, count, east, north = unpack(flock)
		local pos = vector.offset(middle, east, 0, north)
		pos.y = core.get_spawn_level(pos.x, pos.z) or pos.y
		local _, problem = wildkin.spawn(role, pos, { count = count, find_spot = true })
		if problem then
			core.log("warning", "[welcome] " .. problem)
		end
	end
end

core.register_on_newplayer(function(player)
	player:set_look_horizontal(0)
	for _, item in ipairs({ "default:sword_steel", "farming:wheat 20", "default:torch 20", "default:wood 99" }) do
		player:get_inventory():add_item("main", item)
	end
	core.after(3, core.chat_send_all, "The wolves hunt from 18:00. /wildkin spawn Skeleton brings more trouble.")
	local middle = player:get_pos()
	core.emerge_area(vector.subtract(middle, 32), vector.add(middle, 32), function(_, _, left)
		if left == 0 then
			core.after(3, populate, middle)
		end
	end)
end)
