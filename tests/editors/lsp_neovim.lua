-- Edits a starter pack in a real Neovim, 0.7 or newer, and exits with 1 if anything is amiss:
--   SHADERPACK=build/bin/shaderpack nvim --headless --clean -n -c "luafile tests/editors/lsp_neovim.lua"
local tool = vim.fn.fnamemodify(vim.env.SHADERPACK, ":p")
local root = vim.fn.tempname() .. " pâck #1"
local patience = 30000

local function wait_until(what, condition)
  assert(vim.wait(patience, condition, 10), "gave up waiting for " .. what)
end

local function find(code)
  for _, diagnostic in ipairs(vim.diagnostic.get(0)) do
    if (diagnostic.code or diagnostic.user_data.lsp.code) == code then return diagnostic end
  end
end

local function ask(method, parameters)
  local _, response = next(assert(vim.lsp.buf_request_sync(0, method, parameters, patience)))
  return response.result
end

local function ask_at(pattern, request, more)
  assert(vim.fn.search(pattern, "w") > 0, "no match for " .. pattern)
  local parameters = vim.lsp.util.make_position_params(0, "utf-16")
  parameters.range = { start = parameters.position, ["end"] = parameters.position }
  return ask("textDocument/" .. request, vim.tbl_extend("error", parameters, more or {}))
end

local function run()
  vim.fn.system({ tool, "init", root })
  assert(vim.v.shell_error == 0, "init failed")
  local status
  local client = vim.lsp.start_client({
    cmd = { tool, "lsp" },
    flags = { debounce_text_changes = 0 },
    on_exit = function(code) status = code end,
  })
  local function edit(path)
    vim.cmd("hide edit " .. vim.fn.fnameescape(root .. "/shaders/" .. path))
    vim.lsp.buf_attach_client(0, client)
  end

  edit("lib/color.glsl")
  wait_until("the server", function() return vim.lsp.get_client_by_id(client).initialized end)
  local first = vim.api.nvim_buf_line_count(0)
  vim.bo.fileformat = "dos"
  vim.api.nvim_buf_set_lines(0, first, first, true, {
    "const float glow = 0.5;",
    "const float twice = /* é🌙 */ 2.0 * glov;",
    "#if 0",
    "never",
    "#endif",
  })
  wait_until("the error", function() return find("undeclared-name") and find("inactive-branch") end)
  local fault = find("undeclared-name")
  assert(vim.fn.getline(fault.lnum + 1):sub(fault.col + 1, fault.end_col) == "glov", "wrong range")
  assert(find("inactive-branch").lnum == first + 2, "wrong branch")

  local fixes = ask_at("glov", "codeAction", { context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(fixes[1].edit, "utf-16")
  assert(vim.fn.getline(first + 2) == "const float twice = /* é🌙 */ 2.0 * glow;", "wrong fix")
  wait_until("the error to go", function() return not find("undeclared-name") end)

  assert(ask_at([[\* \zsglow]], "definition")[1].range.start.line == first, "wrong definition")
  assert(#ask_at("glow", "references", { context = { includeDeclaration = true } }) == 2)
  assert(ask_at("glow", "hover").contents.value:find("const float glow", 1, true), "wrong hover")
  assert(ask_at([[\* \zsglow]], "completion")[1].label == "glow", "wrong completion")

  edit("shaders.properties")
  local option = ask_at([[^sliders *= *\zs]], "definition")[1]
  assert(vim.uri_to_fname(option.uri) == root .. "/shaders/lib/settings.glsl", option.uri)

  vim.lsp.stop_client(client)
  wait_until("the server to end", function() return status ~= nil end)
  assert(status == 0, "the server ended with " .. status)
end

local passed, problem = xpcall(run, debug.traceback)
if not passed then io.stderr:write(problem .. "\n") end
vim.cmd(passed and "qall!" or "cquit! 1")
