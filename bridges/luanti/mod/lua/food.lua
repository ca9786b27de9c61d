-- Meat and fish, which Minetest Game lacks, and the feeding of animals.
local api = require("api")

local MEAT = [[
................
................
......oooo......
....ooaaaaoo....
...oaaabbaaao...
..oaaabbaaaaao..
..oaabaaaaaaao..
..oaaaaaaacaao..
..oaaaaaaccao...
...oaaacccao....
...owoccaoo.....
..owwoooo.......
owwwo...........
owwo............
.owo............
................]]

local FISH = [[
................
................
................
.......oo.......
.....ooccoo.....
...oocccccco..oo
..occcacaccaooco
.oawoaaaaaaaacco
oaaaaabaabaaacco
.obbbbbbbbbbooco
..oobbbbbboo..oo
....ooocoo......
.......oo.......
................
................
................]]

--- A texture from rows of letters, each of which stands for a colour.
---@param rows string
---@param colours table<string, string>
---@return string
local function picture(rows, colours)
	local pixels = {}
	for letter in rows:gmatch("%S") do
		pixels[#pixels + 1] = colours[letter] or letter == "w" and "#efe8d6" or "#00000000"
	end
	return "[png:" .. core.encode_base64(core.encode_png(16, 16, pixels))
end

---@param name string
---@param title string
---@param rows string
---@param raw table<string, string>
---@param nourishment integer
local function register(name, title, rows, raw, nourishment)
	local cooked = { o = "#3a2010", a = "#96592b", b = "#c08548", c = "#6e3d1c" }
	core.register_craftitem("wildkin:" .. name .. "_raw", {
		description = "Raw " .. title,
		inventory_image = picture(rows, raw),
		groups = { ["food_" .. name .. "_raw"] = 1 },
		on_use = core.item_eat(2),
	})
	core.register_craftitem("wildkin:" .. name, {
		description = "Cooked " .. title,
		inventory_image = picture(rows, cooked),
		groups = { ["food_" .. name] = 1 },
		on_use = core.item_eat(nourishment),
	})
	core.register_craft({
		type = "cooking",
		output = "wildkin:" .. name,
		recipe = "wildkin:" .. name .. "_raw",
		cooktime = 5,
	})
end

register("meat", "Meat", MEAT, { o = "#54161a", a = "#cc4a4e", b = "#f0a39c", c = "#a02f38" }, 8)
register("fish", "Fish", FISH, { o = "#22302c", a = "#8fa596", b = "#e3c4b8", c = "#56705c" }, 5)

-- A role's answer to a right click with food in hand.
api.register_action("wildkin:feed", function(event)
	local player = event.other --[[@as ObjectRef?]]
	if player and player.get_wielded_item and event.creature then
		local food = player:get_wielded_item()
		if not core.is_creative_enabled(player:get_player_name()) then
			food:take_item()
			player:set_wielded_item(food)
		end
		event.creature:keep()
	end
end)
