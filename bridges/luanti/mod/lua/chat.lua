-- The chat command /wildkin.
local api = require("api")
local commands = require("commands")
local packs = require("packs")
local text = require("text")

local REACH = 32
local MOST_IN_A_FLOCK = 50
local MOST_IN_CHAT = 400 -- characters

--- The creature, or else the node, that a player looks at.
---@param player ObjectRef
---@return Creature? creature
---@return Vector pos
local function aim(player)
	local eyes = vector.offset(player:get_pos(), 0, player:get_properties().eye_height, 0)
	local far = vector.add(eyes, vector.multiply(player:get_look_dir(), REACH))
	for thing in core.raycast(eyes, far, true, true) do
		local creature = thing.ref and api.creature_of(thing.ref)
		if creature then
			return creature, thing.ref:get_pos()
		elseif thing.type == "node" then
			return nil, thing.above
		end
	end
	return nil, vector.add(player:get_pos(), vector.multiply(core.yaw_to_dir(player:get_look_horizontal()), 6))
end

--- Shows a reply in chat, or in a form if it is long.
---@param name string
---@param reply table?
---@param problem string?
---@return boolean, string?
local function answer(name, reply, problem)
	if not reply then
		return false, text.plain(problem or "")
	end
	reply.ok = nil
	local words = text.outline(reply, ""):gsub("^\n", "")
	if #words <= MOST_IN_CHAT or not core.get_player_by_name(name) then
		return true, words == "" and "Done." or words
	end
	local page = core.formspec_escape(words:sub(1, 60000))
	core.show_formspec(name, "wildkin:reply", "formspec_version[4]size[16,11]textarea[0.3,0.3;15.4,10.4;;;" .. page .. "]")
	return true
end

--- A creature can tell why only after it has thought while traced.
---@param name string
---@param creature Creature
local function explain(name, creature)
	creature:command("trace")
	core.after(0.3, function()
		local _, words = answer(name, creature:command("why"))
		creature:command("trace", "off")
		if words then
			core.chat_send_player(name, words)
		end
	end)
	return true
end

---@param player ObjectRef
---@param role string
---@param count integer
---@return boolean, string?
local function spawn(player, role, count)
	if count > MOST_IN_A_FLOCK then
		return false, ("At most %d come at once."):format(MOST_IN_A_FLOCK)
	end
	local _, pos = aim(player)
	local creature, problem = api.spawn(role, pos, { count = count, find_spot = true })
	return creature ~= nil, text.plain(creature and "Spawned " .. role .. "." or problem or "")
end

core.register_chatcommand("wildkin", {
	params = "[spawn ROLE [COUNT] | get | why | remove | reload | COMMAND]",
	description = "Spawn creatures, ask about the one that you look at, or run one of Wildkin's commands",
	privs = { server = true },
	func = function(name, line)
		local running, problem = api.is_running()
		local player = core.get_player_by_name(name)
		local role, count = line:match("^spawn +(%S+) *(%d*)$")
		if not running then
			return false, "Wildkin is not running: " .. text.plain(problem or "")
		elseif line == "" then
			return false
		elseif line == "reload" then
			packs.scan_all()
			return answer(name, commands.run("pack reload"))
		elseif player and role then
			return spawn(player, role, tonumber(count) or 1)
		elseif player and (line == "get" or line == "why" or line == "remove") then
			local creature = aim(player)
			if not creature then
				return false, "Look at a creature."
			elseif line == "why" then
				return explain(name, creature)
			end
			return answer(name, creature:command(line))
		end
		return answer(name, commands.run(line))
	end,
})
