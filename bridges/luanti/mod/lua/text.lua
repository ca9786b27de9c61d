-- Words on their way to the log and to players.
local text = {}

--- A role's words as one line, without the escape codes that colour or translate.
---@param words string
---@return string
function text.plain(words)
	return (words:gsub("%c", " "))
end

--- A reply as indented lines, without what is empty. A table with none inside it takes one line.
---@param value any
---@param indent string
---@return string
function text.outline(value, indent)
	if type(value) == "number" then
		return (value % 1 == 0 and "%.0f" or "%.2f"):format(value)
	elseif type(value) ~= "table" then
		return text.plain(tostring(value))
	end
	local keys, words, lines = {}, {}, {}
	for key in pairs(value) do
		keys[#keys + 1] = key
	end
	table.sort(keys)
	for _, key in ipairs(keys) do
		local label = type(key) == "string" and text.plain(key) .. ": " or ""
		local part = text.outline(value[key], indent .. "    ")
		if part ~= "" and type(value[key]) == "table" then
			lines[#lines + 1] = "\n" .. indent .. label .. part
		elseif part ~= "" then
			words[#words + 1] = label .. part
		end
	end
	return table.concat(words, ", ") .. table.concat(lines)
end

---@param level string
---@param format string
function text.log(level, format, ...)
	core.log(level, "[wildkin] " .. format:format(...))
end

return text
