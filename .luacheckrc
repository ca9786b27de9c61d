std = "luajit"
max_line_length = 120
exclude_files = { "build", "state", "bridges/luanti/types" }
globals = { "wildkin" }
read_globals = {
	"core", "vector", "ItemStack", "VoxelManip", "PcgRandom",
	table = { fields = { "copy", "indexof" } },
	math = { fields = { "round" } },
}
files["tests"] = { globals = { "core", "snoop", "mobs" } }
files["tests/plugins/lsp"] = { read_globals = { "vim" } }
