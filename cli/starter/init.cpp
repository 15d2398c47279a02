#include <memory>

#include "cli/commands.h"
#include "cli/starter/starter_files.h"
#include "compiler/pack/project.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/report/json.h"
#include "validator/report/repository_path.h"
#include "validator/trigger_wording.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view workflow_file = ".github/workflows/check.yml";
constexpr std::string_view settings_for_old_pack =
    R"(# The zip is dist/<name>-<version>.zip. Without a `name` here, the name is this folder's.
# version = "1.0"

# The loaders and GPUs that `check` and `build` cover. "all" adds every vendor and OptiFine.
targets = ["iris"]

# Each rule can be "error", "warning", "note" or "off". `shaderpack explain` lists them.
[rules]
)";

/// What `folder` already has where the starter would go. Any `shaders` counts, since mixing two
/// packs would change the first.
std::vector<std::string> obstacles_in(const fs::path& folder) {
    std::vector<std::string> obstacles;
    for (const EmbeddedFile& file : starter_files()) {
        fs::path path;
        for (const fs::path& part : fs::path(file.name)) {
            path /= part;
            if (!fs::exists(fs::symlink_status(folder / path))) break;
            if (path != file.name && path != "shaders" && fs::is_directory(folder / path)) continue;
            add_once(obstacles, path.generic_string());
            break;
        }
    }
    return obstacles;
}

ExitStatus write_starter(const fs::path& folder, const Console& console) {
    if (const auto obstacles = obstacles_in(folder); !obstacles.empty()) {
        throw Failure("{} already has {}, so nothing was written; name a new folder",
                      folder.string(), list_in_words(obstacles));
    }
    for (const EmbeddedFile& file : starter_files()) write_file(folder / file.name, file.text);
    console.remark(fmt::format("wrote a starter pack to {}; its README.md says what to try first",
                               folder.string()));
    return ExitStatus::Success;
}

/// The starter's workflow, for a pack that may be deeper in its repository and have no tests.
std::string workflow_for(const std::string& pack_path, bool has_tests) {
    const std::string argument = pack_path == "." ? "" : ' ' + shell_word(pack_path);
    const auto quoted = [](const std::string& text) { return Json(text).dump(); };
    std::string text;
    for (const std::string_view line :
         split(find_named(starter_files(), workflow_file)->text, '\n')) {
        const std::string_view indent = line.substr(0, line.find_first_not_of(' '));
        std::string_view step = trim(line);
        if (step.starts_with("- run: shaderpack test") && !has_tests) continue;
        if (consume(step, "- run: shaderpack")) {
            const std::string command =
                fmt::format("shaderpack{}{}{}", step, step == " build" ? " --sweep" : "", argument);
            text +=
                fmt::format("{}- run: {}\n", indent, argument.empty() ? command : quoted(command));
        } else if (!argument.empty() && step == "path: dist/*.zip") {
            text += fmt::format("{}path: {}\n", indent, quoted(pack_path + "/dist/*.zip"));
        } else if (step == "render: true") {
            // An old pack can be large, and llvmpipe would then draw its every option for hours.
            if (!argument.empty()) text += fmt::format("{}pack: {}\n", indent, quoted(pack_path));
            text += fmt::format("{0}render: true\n{0}sweep: none\n", indent);

        } else {
            text += fmt::format("{}\n", line);
        }
    }
    return text;
}

ExitStatus add_ci(const fs::path& folder, const Console& console) {
    const PackFiles files = PackFiles::open(folder);
    if (!files.is_folder) throw Failure("--ci needs a pack's folder, not a zip");
    const fs::path pack = fs::canonical(files.origin);
    const fs::path root = repository_root(pack).value_or(pack);
    const std::pair<fs::path, std::string> wanted[] = {
        {root / workflow_file, workflow_for(pack.lexically_relative(root).generic_string(),
                                            fs::is_directory(pack / "tests"))},
        {pack / project_file, std::string(settings_for_old_pack)}};
    for (const auto& [path, text] : wanted) {
        const bool exists = fs::exists(fs::symlink_status(path));
        if (!exists) write_file(path, text);
        console.remark(fmt::format("{} {}{}", exists ? "kept" : "wrote", path.string(),
                                   exists ? ", which was there" : ""));
    }
    console.remark(
        "next: set the variable that the workflow's first lines name, and run `shaderpack check "
        "--sweep`; "
        "`--fix` mends some findings, and `--write-baseline` excuses the rest");
    return ExitStatus::Success;
}

}  // namespace

void define_init(Command& command) {
    const auto folder = std::make_shared<std::string>();
    command.option("DIR", *folder, "", "The folder to make, which also names the pack");
    const auto adds_ci = std::make_shared<bool>();
    command.flag("--ci", *adds_ci,
                 "Only add a workflow and shaderpack.toml to the pack that is in DIR, or here");
    command.run = [folder, adds_ci](const Console& console) {
        if (*adds_ci) return add_ci(folder->empty() ? "." : *folder, console);
        if (folder->empty()) throw Failure("`init` needs a folder's name");
        return write_starter(*folder, console);
    };
}

}  // namespace shaderpack
