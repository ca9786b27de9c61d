-- Wildkin's console commands, as far as the native module allows them.
local native = require("native")
local state = require("state")

local commands = {}

---@param line string
---@return table? reply
---@return string? problem
function commands.run(line)
	if state.problem then
		return nil, "Wildkin is not running: " .. state.problem
	end
	local json, problem = native.command(line)
	local reply = json and core.parse_json(json)
	if reply and reply.ok then
		return reply
	end
	return nil, reply and reply.error or problem
end

--- Runs `verb ENTITY rest`.
---@param verb string
---@param id Id
---@param rest string?
---@return table? reply
---@return string? problem
function commands.run_on(verb, id, rest)
	return commands.run(("%s %d %s"):format(verb, native.number_of(id), rest or ""))
end

return commands
