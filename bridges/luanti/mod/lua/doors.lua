-- The doors of Minetest Game's `doors` mod. Locked ones are walls, and so are gates: a pen holds.
local doors = {}

---@type table<string, string>
local OTHER_STATE = { a = "c", c = "a", b = "d", d = "b" }

-- The node above every door. To the library a door is two cells of one kind.
doors.TOP = "doors:hidden"

---@param name string
---@return boolean is_door
---@return boolean is_open
function doors.classify(name)
	local definition = core.registered_nodes[name]
	local is_door = definition and definition.door and OTHER_STATE[name:match("_(%a)$")]
	return is_door ~= nil, is_door ~= nil and name:find("_[cd]$") ~= nil
end

--- What a door becomes when a creature uses it; nil if creatures cannot.
---@param name string
---@return string?
function doors.when_used(name)
	if doors.classify(name) and not core.registered_nodes[name].protected then
		local other = name:sub(1, -2) .. OTHER_STATE[name:sub(-1)]
		return core.registered_nodes[other] and other
	end
end

--- Makes the door at `pos`, which may be either half, the node `name`.
---@param pos Vector
---@param name string
function doors.use(pos, name)
	if core.get_node(pos).name == doors.TOP then
		pos = vector.offset(pos, 0, -1, 0)
	end
	local api = rawget(_G, "doors")
	if api and doors.when_used(core.get_node(pos).name) == name and not core.is_protected(pos, "") then
		api.get(pos):toggle()
	end
end

return doors
