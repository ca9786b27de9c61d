---@meta
-- As much of Luanti's API as the type checker needs to know.

---@alias Vector {x: number, y: number, z: number}

---@class ObjectRef
---@field [string] function

---@class ItemStack
---@field [string] function

---@type table<string, any>
core = {}
---@type table<string, function>
vector = {}
---@type fun(item: any): ItemStack
ItemStack = nil
---@type fun(corner: Vector?, opposite: Vector?): table<string, function>
VoxelManip = nil

---@generic T: table
---@param original T
---@return T
function table.copy(original) end

---@param list any[]
---@return integer
function table.indexof(list, value) end

---@param number number
---@return integer
function math.round(number) end
