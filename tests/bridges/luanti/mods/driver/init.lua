local world = core.get_worldpath()

-- What one question sets, the next can read.
local scope = setmetatable({ steps = 0 }, { __index = _G })

function scope.wait(condition)
	local result = condition()
	while not result do
		coroutine.yield()
		result = condition()
	end
	return result
end

-- Lets game time pass.
function scope.pass(seconds)
	while seconds > 0 do
		seconds = seconds - coroutine.yield()
	end
end

function scope.emerge(low, high)
	local done
	core.emerge_area(low, high, function(_, _, left)
		done = left == 0
	end)
	scope.wait(function()
		return done
	end)
end

function scope.fill(low, high, name)
	for x = low.x, high.x do
		for y = low.y, high.y do
			for z = low.z, high.z do
				core.set_node(vector.new(x, y, z), { name = name })
			end
		end
	end
end

-- The living creatures of a role that are awake.
function scope.count(role)
	local count = 0
	for _, entry in ipairs(assert(wildkin.command("list " .. role)).entities or {}) do
		count = count + (entry.alive ~= false and 1 or 0)
	end
	return count
end

function scope.dropped(name)
	local count = 0
	for _, entity in pairs(core.luaentities) do
		local stack = ItemStack(entity.name == "__builtin:item" and entity.itemstring or "")
		count = count + (stack:get_name() == name and stack:get_count() or 0)
	end
	return count
end

local running

core.register_globalstep(function(seconds)
	scope.steps = scope.steps + 1
	local file = not running and io.open(world .. "/question.lua")
	if file then
		local code = file:read("*a")
		file:close()
		os.remove(world .. "/question.lua")
		running = coroutine.create(function()
			return setfenv(assert(loadstring(code, "question")), scope)()
		end)
	end
	if running then
		local ok, value = coroutine.resume(running, seconds)
		if coroutine.status(running) == "dead" then
			running = nil
			local answer = core.write_json({ ok = ok, value = value }) or core.write_json({ ok = ok, value = true })
			core.safe_file_write(world .. "/answer.json", answer)
		end
	end
end)
