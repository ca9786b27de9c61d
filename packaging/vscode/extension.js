// Starts `wildkin lsp` for the JSON files of packs.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function start() {
  const settings = vscode.workspace.getConfiguration("wildkin");
  client = new LanguageClient(
    "wildkin",
    "Wildkin",
    { command: settings.get("path", "wildkin"), args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", pattern: "**/Server/**/*.json" }],
      initializationOptions: { game: settings.get("game"), packs: settings.get("packs") },
    },
  );
  await client.start();
}

/** @returns {Promise<void>} */
async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("wildkin")) {
        await deactivate();
        await start();
      }
    }),
  );
  await start();
}

module.exports = { activate, deactivate };
