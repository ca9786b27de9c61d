-- Items: what packs call them, and what the game does.
local text = require("text")

local items = {}

local MOST_STACKS = 256

---@type table<string, string[]> By a pack's id in lower case: the game's items, of which the first that exists is used.
local candidates = {}
---@type table<string, string> By the game's name.
local ids = {}
---@type table<string, boolean>
local missed = {}

---@param id string
---@param names string[]
function items.register(id, names)
	candidates[id:lower()] = names
	for _, name in ipairs(names) do
		ids[name] = id
	end
end

--- The id by which roles know one of the game's items.
---@param name string
---@return string
function items.id_of(name)
	return ids[name] or name
end

--- The game's name for an id; nil, and a line in the log, if it has no such item.
---@param id string
---@return string?
function items.name_of(id)
	for _, name in ipairs(candidates[id:lower()] or { id }) do
		if core.registered_items[name] then
			return name
		end
	end
	if not missed[id] then
		missed[id] = true
		text.log("warning", "this game has no item for %s: name one with wildkin.register_item", id)
	end
end

--- Calls `take` with full stacks, until they make up `count`.
---@param id string
---@param count number
---@param take fun(stack: ItemStack)
function items.each_stack(id, count, take)
	local name = items.name_of(id)
	for _ = 1, MOST_STACKS do
		if not name or count < 1 then
			return
		end
		local stack = ItemStack(name)
		stack:set_count(math.min(count, math.max(stack:get_stack_max(), 1)))
		count = count - stack:get_count()
		take(stack)
	end
end

--- What does not fit falls at their feet.
---@param player ObjectRef
---@param id string
---@param count number
function items.give(player, id, count)
	items.each_stack(id, count, function(stack)
		local left = player:get_inventory():add_item("main", stack)
		if not left:is_empty() then
			core.add_item(player:get_pos(), left)
		end
	end)
end

---@param player ObjectRef
---@param id string
---@param count number
function items.take(player, id, count)
	items.each_stack(id, count, function(stack)
		player:get_inventory():remove_item("main", stack)
	end)
end

for id, names in pairs({
	Armor_Mail = { "3d_armor:chestplate_steel", "mcl_armor:chestplate_chain", "default:steelblock" },
	Coal = { "default:coal_lump", "mcl_core:coal_lump" },
	Coin = { "default:gold_lump", "mcl_core:gold_nugget" },
	Fish = { "wildkin:fish_raw" },
	Food_Apple = { "default:apple", "mcl_core:apple" },
	Food_Bread = { "farming:bread", "mcl_farming:bread" },
	Food_Turnip = { "farming:turnip", "default:blueberries", "mcl_farming:beetroot_item" },
	Food_Wheat = { "farming:wheat", "mcl_farming:wheat_item" },
	Iron = { "default:iron_lump", "mcl_core:iron_nugget" },
	Meat = { "wildkin:meat_raw" },
	Seeds = { "farming:seed_wheat", "mcl_farming:wheat_seeds" },
	Weapon_Sword = { "default:sword_steel", "mcl_tools:sword_iron" },
	Wool = { "wool:white", "mcl_wool:white" },
}) do
	items.register(id, names)
end

return items
