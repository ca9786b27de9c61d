-- A creature's shop as a form. The library keeps the stock, and Luanti the customer's goods.
local commands = require("commands")
local items = require("items")
local native = require("native")
local players = require("players")
local text = require("text")

local shops = {}

local FORM, MOST_OFFERS = "wildkin:shop", 8

---@alias Goods {item: string, count: integer}
---@alias Offer {item: string, count: integer, price: Goods[]?, stock: integer}

--- The library closes it once they have walked away.
---@param player Player
---@return {id: string, keeper: string, offers: Offer[]?}?
local function open_shop(player)
	local reply = player.id and commands.run_on("get", player.id)
	return reply and reply.entity.shop
end

--- Its price, if the game has both items. The library takes payment in only one kind.
---@param offer Offer
---@return Goods?
local function price_of(offer)
	local price = offer.price and #offer.price == 1 and offer.price[1]
	return price and items.name_of(price.item) and items.name_of(offer.item) and price or nil
end

---@param x number
---@param y number
---@param goods Goods|Offer
---@return string
local function picture(x, y, goods)
	return ("item_image[%g,%g;1,1;%s %d]"):format(x, y, core.formspec_escape(items.name_of(goods.item)), goods.count)
end

---@param player Player
function shops.show(player)
	local shop = open_shop(player)
	if not shop then
		return core.close_formspec(player.name, FORM)
	end
	local rows = {}
	for number, offer in ipairs(shop.offers or {}) do
		local price, y = price_of(offer), 1 + 1.2 * #rows
		if price and #rows < MOST_OFFERS then
			local last = offer.stock > 0 and ("button[4,%g;2,0.8;offer%d;Buy]"):format(y + 0.1, number)
				or ("label[4.3,%g;Sold out]"):format(y + 0.5)
			rows[#rows + 1] = picture(0.4, y, offer) .. ("label[1.7,%g;for]"):format(y + 0.5)
				.. picture(2.5, y, price) .. last
		end
	end
	local title = core.formspec_escape(text.plain((shop.id:gsub("_", " "))))
	local head = ("formspec_version[4]size[6.4,%g]label[0.4,0.5;%s]"):format(1.2 + 1.2 * #rows, title)
	core.show_formspec(player.name, FORM, head .. table.concat(rows))
end

---@param player Player
---@param keeper string
---@param number integer
---@param price Goods
local function buy(player, keeper, number, price)
	local payment = ItemStack(items.name_of(price.item))
	payment:set_count(price.count)
	if payment:get_count() ~= price.count or not player.object:get_inventory():contains_item("main", payment) then
		return core.chat_send_player(player.name, "You cannot pay for that.")
	end
	-- The library knows only what a player holds.
	player.held_item, player.held_count = price.item, price.count
	native.set_player(player)
	commands.run(("trade %d %s %d"):format(native.number_of(player.id), keeper, number - 1))
end

--- The goods change hands through the reports that follow a trade.
---@param settle fun() Carries those out at once, so that no coin is spent twice.
function shops.listen(settle)
	core.register_on_player_receive_fields(function(object, form, fields)
		local player = form == FORM and players.find("object", object)
		local shop = player and open_shop(player)
		if not player or not shop then
			return
		end
		for number, offer in ipairs(shop.offers or {}) do
			local price = fields["offer" .. number] and price_of(offer)
			if price then
				buy(player, shop.keeper, number, price)
				settle()
				return shops.show(player)
			end
		end
	end)
end

return shops
