-- Carries out, or shows, what the library says has happened.
local animation = require("animation")
local bodies = require("bodies")
local doors = require("doors")
local effects = require("effects")
local hooks = require("hooks")
local items = require("items")
local native = require("native")
local players = require("players")
local puppets = require("puppets")
local shops = require("shops")
local state = require("state")
local storage = require("storage")
local terrain = require("terrain")
local text = require("text")

local reports = {}

---@type table<string, fun(report: Report, puppet: Puppet?)>
local handlers = {}

function handlers.hit(report)
	local victim = bodies.object_of(report.entity)
	local attacker = puppets.by_id[report.other]
	local damage = math.max(math.round(report.amount / state.health_scale), 1)
	if victim and attacker and attacker.object then
		victim:punch(attacker.object, 1, { full_punch_interval = 1, damage_groups = { fleshy = damage } })
	elseif victim then
		-- Luanti 5.6 has no punch without a puncher, and this one is out of sight or gone.
		local stand_in = core.add_entity(victim:get_pos(), "wildkin:creature")
		if stand_in then
			victim:punch(stand_in, 1, { full_punch_interval = 1, damage_groups = { fleshy = damage } }, report.vector)
			stand_in:remove()
		end
	end
end

function handlers.dropped(report)
	items.each_stack(report.name, report.amount, function(stack)
		local object = core.add_item(vector.offset(report.position, 0, 0.3, 0), stack)
		if object then
			object:set_velocity(report.vector)
		end
	end)
end

function handlers.picked_up(report)
	bodies.take_item(report.other, report.amount)
end

function handlers.item_given(report)
	local player = players.find("id", report.entity)
	if player and report.amount > 0 then
		items.give(player.object, report.name, report.amount)
	elseif player then
		items.take(player.object, report.name, -report.amount)
	end
end

-- After these two the mapblock is read again, which undoes in the library whatever Luanti refused.
function handlers.node_used(report)
	doors.use(report.position, report.name)
	terrain.changed(vector.offset(report.position, 0, -1, 0), report.position)
end

function handlers.node_set(report)
	local pos = report.position
	local old = core.registered_nodes[core.get_node(pos).name]
	if state.change_nodes and old and not core.is_protected(pos, "") then
		if report.name == "Empty" or report.name == "air" then
			-- One with its own rule, such as a chest, expects a player.
			if old.diggable ~= false and not old.can_dig then
				core.remove_node(pos)
				core.check_for_falling(pos)
			end
		elseif old.buildable_to then
			local name = items.name_of(report.name)
			if core.registered_nodes[name or ""] then
				core.set_node(pos, { name = name })
			end
		end
	end
	terrain.changed(pos, pos)
end

function handlers.died(report)
	storage.strike_out(report.key)
end

handlers.removed = handlers.died

function handlers.hurt(_, puppet)
	if puppet and puppet.object then
		effects.wound(puppet.object)
		animation.gesture(puppet, "hurt")
		core.sound_play("player_damage", { object = puppet.object, gain = 0.5, pitch = 1.4 }, true)
	end
end

function handlers.attacked(report, puppet)
	animation.gesture(puppet, puppet and puppet.appearance.animations[report.name:lower()] and report.name or "attack")
end

function handlers.shot(report, puppet)
	if puppet then
		effects.shoot(report)
	end
end

function handlers.shot_landed(report)
	effects.land(report.other)
end

function handlers.sound(report, puppet)
	if puppet and puppet.object then
		core.sound_play(report.name, { object = puppet.object, max_hear_distance = 48 }, true)
	end
end

function handlers.particles(report, puppet)
	if puppet then
		effects.puff(report.position, core.colorspec_to_colorstring(report.name) or "#e8e8e0", 10)
	end
end

function handlers.said(report, puppet)
	for _, player in ipairs(players.list) do
		if puppet and vector.distance(player.position, report.position) <= report.amount then
			core.chat_send_player(player.name, ("%s: %s"):format(puppet.name, text.plain(report.name)))
		end
	end
end

function handlers.shop_opened(report)
	local player = players.find("id", report.other)
	if player then
		shops.show(player)
	end
end

function reports.step()
	for _, report in ipairs(native.take_reports()) do
		local handler = handlers[report.type]
		if handler then
			-- What a role asks for runs the game's own code, which may not expect it.
			local worked, problem = xpcall(handler, debug.traceback, report, puppets.by_id[report.entity])
			if not worked then
				text.log("error", "%s %s could not be carried out: %s", report.type, text.plain(report.name), problem)
			end
		end
		hooks.run(report)
	end
end

return reports
