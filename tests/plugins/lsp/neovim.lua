-- Edits Wolf.json in a Neovim that has the manual's lines, and exits with 1 if anything is amiss.
local PATIENCE = 30000

local function wait_for_problems(count)
  local reached = vim.wait(PATIENCE, function()
    return #vim.diagnostic.get(0) == count
  end)
  assert(reached, vim.inspect(vim.diagnostic.get(0)))
  return vim.diagnostic.get(0)[1]
end

local function ask(method, params)
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, method, params, PATIENCE)))
  return assert(reply.result, method)
end

local function go_to(word)
  assert(vim.fn.search(word, "cw") > 0, word)
  return vim.lsp.util.make_position_params(0, "utf-16")
end

local function edit()
  assert(vim.wait(PATIENCE, vim.lsp.buf.server_ready or function()
    return #vim.lsp.get_clients() > 0
  end))
  vim.cmd([[s/"Modify": { "Health"/"$Comment": "🐺", "Modify": { "Helth"/]])
  local problem = wait_for_problems(1)
  assert(vim.api.nvim_get_current_line():sub(problem.col + 1, problem.end_col) == '"Helth"')

  assert(ask("textDocument/completion", go_to("Helth")).items[1].label == "Health")
  local params = vim.lsp.util.make_range_params(0, "utf-16")
  params.context = { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask("textDocument/codeAction", params)[1].edit, "utf-16")
  wait_for_problems(0)

  assert(ask("textDocument/hover", go_to("Health")).contents.value:find("How much it can take"))
  vim.cmd("set hidden")
  vim.lsp.util.jump_to_location(ask("textDocument/definition", go_to("Health"))[1], "utf-16")
  assert(vim.fn.expand("%:t") == "Template.json" and vim.fn.expand("<cword>") == "Health")
  assert(#ask("textDocument/references", go_to("Health")) == 2)
end

local passed, reason = pcall(edit)
io.stderr:write(passed and "" or reason .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
