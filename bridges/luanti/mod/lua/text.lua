-- Words on their way to the log and to players.
local text = {}

--- A role's words as one line, without the escape codes that colour or translate.
---@param words string
---@return string
function text.plain(words)
	return (words:gsub("%c", " "))
end

---@param level string
---@param format string
function text.log(level, format, ...)
	core.log(level, "[wildkin] " .. format:format(...))
end

return text
