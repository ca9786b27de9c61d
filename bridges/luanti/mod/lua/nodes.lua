-- Tells the library what each kind of node is, from its definition.
local doors = require("doors")
local native = require("native")
local state = require("state")
local text = require("text")

local nodes = {}

---@type table<integer, boolean> By content id.
nodes.defined = {}

-- The names by which roles know nodes: for a group, and for a pattern in the node's name.
local GROUP_TAGS = {
	soil = "Soil, Dirt", sand = "Sand", stone = "Stone, Rock", wood = "Wood, Planks", tree = "Wood, Tree",
	leaves = "Leaves", water = "Water", lava = "Lava", snowy = "Snow", fence = "Fence", torch = "Torch",
	flora = "Plant, Bush", grass_block = "Grass", spreading_dirt_type = "Grass",
}
local NAME_TAGS = {
	["^air$"] = "Empty", ["dirt_with_"] = "Grass", ["_with_.*gold"] = "Gold_Ore", ["stone_with_"] = "Ore",
	["gravel"] = "Gravel", [":ice"] = "Ice", ["glass"] = "Glass", [":chest"] = "Chest", ["straw$"] = "Hay",
	[":wheat_%d"] = "Hay", ["ladder"] = "Ladder", [":cactus"] = "Cactus",
}

---@param name string
---@param definition table
---@return string
local function tags_of(name, definition)
	local tags = {}
	for group, rating in pairs(definition.groups or {}) do
		if rating ~= 0 and GROUP_TAGS[group] then
			tags[#tags + 1] = GROUP_TAGS[group]
		end
	end
	for pattern, tag in pairs(NAME_TAGS) do
		tags[#tags + 1] = name:find(pattern) and tag or nil
	end
	if doors.when_used(name) then
		tags[#tags + 1] = select(2, doors.classify(name)) and "Door_Open" or "Door"
	end
	table.sort(tags)
	return table.concat(tags, ", ")
end

--- How high a body stands on it. Above 1 it is a fence.
---@param definition table
---@return number
local function height_of(definition)
	local groups = definition.groups or {}
	if groups.fence or groups.wall or definition._gate or definition.drawtype == "fencelike" then
		return 1.5
	end
	local shape = definition.collision_box or definition.drawtype == "nodebox" and definition.node_box
	local boxes = shape and shape.type == "fixed" and shape.fixed
	if not boxes or #boxes == 0 then
		return 1
	end
	local top = -0.5
	for _, box in ipairs(type(boxes[1]) == "table" and boxes or { boxes }) do
		top = math.max(top, box[2], box[5])
	end
	return math.min(top + 0.5, 1)
end

---@param name string
---@param definition table
---@return BlockKind
local function kind_of(name, definition)
	local is_door, is_open = doors.classify(name)
	is_open = is_open or name:find("_open$") ~= nil and (definition._gate or name:find("trapdoor")) ~= nil
	local height = is_door and 1 or height_of(definition)
	local solid = definition.walkable ~= false and not is_open and height >= 1 / 16
	local damage = math.max(definition.damage_per_second or 0, 0) * state.health_scale
	return {
		number = core.get_content_id(name),
		name = name,
		solid = solid,
		height = solid and height or 0,
		fluid = (definition.liquidtype or "none") ~= "none",
		opaque = solid and (is_door or (definition.drawtype or "normal") == "normal"),
		climbable = definition.climbable,
		harmful = damage > 0,
		damage = damage,
		glow = math.min((definition.light_source or 0) / core.LIGHT_MAX, 1),
		door = doors.when_used(name) ~= nil,
		when_used = doors.when_used(name),
		tags = tags_of(name, definition),
	}
end

--- Also for what the map holds of a mod that is gone, which is solid to players too.
---@param id integer
function nodes.define_unknown(id)
	native.define_block({ number = id, name = "unknown:" .. id, solid = true, opaque = true })
	nodes.defined[id] = true
end

function nodes.define_all()
	for name, definition in pairs(core.registered_nodes) do
		local kind = kind_of(name, definition)
		local defined, problem = native.define_block(kind)
		nodes.defined[kind.number] = defined
		if not defined then
			text.log("warning", "creatures take the node %s for stone: %s", name, problem)
		end
	end
end

return nodes
