-- Starts the library, and runs each server step.
local bodies = require("bodies")
local native = require("native")
local nodes = require("nodes")
local packs = require("packs")
local players = require("players")
local puppets = require("puppets")
local reports = require("reports")
local shops = require("shops")
local state = require("state")
local storage = require("storage")
local terrain = require("terrain")
local text = require("text")

local server = {}

local function pass_log()
	for _, line in ipairs(native.take_log()) do
		text.log(line.level, "%s", line.text)
	end
end

--- As Luanti's own sky brightens: from 4:22 to 6:07, and back in the evening.
---@param hour number
---@return number
local function daylight(hour)
	return math.min(math.max((math.min(hour, 24 - hour) - 4.375) / 1.75, 0), 1)
end

---@param seconds number
local function step(seconds)
	state.now = state.now + seconds
	packs.watch(state.now)
	players.step()
	bodies.step()
	storage.wake_near_players()
	terrain.step()
	local hour = core.get_timeofday() * 24 % 24
	native.advance(seconds, hour, daylight(hour))
	pass_log()
	puppets.step(seconds)
	reports.step()
	storage.step()
end

--- Creatures notice a hit that another player, or another mod's entity, has dealt.
---@param victim ObjectRef
---@param change number
---@param reason table
local function hear_wound(victim, change, reason)
	local attacker = change < 0 and reason.type == "punch" and reason.object or nil
	local entity = attacker and attacker:get_luaentity()
	local id = attacker and not (entity and entity.name == "wildkin:creature") and bodies.id_of(victim)
	if id then
		native.hurt({ victim = id, attacker = bodies.id_of(attacker), amount = -change * state.health_scale })
	end
end

---@param problem string
local function give_up(problem)
	state.problem = problem
	text.log("error", "there will be no creatures: %s", problem)
	core.register_on_joinplayer(function(player)
		if core.check_player_privs(player, "server") then
			core.chat_send_player(player:get_player_name(), "Wildkin is not running: " .. text.plain(problem))
		end
	end)
end

local function start()
	packs.find()
	local started, problem = native.start()
	pass_log()
	if not started then
		return give_up(problem or "")
	end
	state.problem = nil
	nodes.define_all()
	shops.listen(reports.step)
	core.register_globalstep(step)
	core.register_on_player_hpchange(hear_wound)
	core.register_on_joinplayer(players.add)
	core.register_on_leaveplayer(function(player)
		players.remove(player)
		-- Before the next tick, in which wild creatures that have no player would leave.
		storage.checkpoint()
	end)
	core.register_on_shutdown(storage.checkpoint)
end

---@param problem string? Why the native module is missing.
function server.begin(problem)
	if problem then
		return give_up(problem)
	end
	terrain.listen()
	core.register_on_mods_loaded(start)
end

return server
