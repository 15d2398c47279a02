const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = () => workspace.getConfiguration("shaderpack");
  client = new LanguageClient(
    "shaderpack",
    { command: settings().get("path"), args: ["lsp"] },
    {
      // By path, since an include may have any extension.
      documentSelector: ["**/shaders/**", "**/shaderpack.toml", "**/profiles/*.toml"].map(
        (pattern) => ({ scheme: "file", pattern }),
      ),
      initializationOptions: settings,
      synchronize: { configurationSection: "shaderpack" },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
