#include "validator/log/player_log.h"

#include <algorithm>

#include "compiler/pack/environment.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// What follows the first `marker`; empty if there is none.
std::string_view after(std::string_view text, std::string_view marker) {
    const std::size_t at = text.find(marker);
    return at == std::string_view::npos ? "" : text.substr(at + marker.size());
}

std::string_view leading_word(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, is_word_character)};
}

/// Drops "[12:00:00] [Render thread/INFO] [Oculus/]: ", and says whether it was there.
bool drop_log_prefix(std::string_view& line) {
    const std::string_view whole = line;
    while (line.starts_with('[') && contains(line, ']')) {
        line = trim(line.substr(line.find(']') + 1));
        if (consume(line, ":")) line = trim(line);
    }
    return line.size() != whole.size();
}

/// The dotted numbers in the words that follow a name, such as "-fabric-1.8.8+mc1.21.1.jar".
std::vector<std::string> versions_after(std::string_view text) {
    static const auto fillers =
        split_words("fabric forge neoforge iris oculus mc shaders v version for");
    std::vector<std::string> versions;
    for (text = text.substr(0, 60); !text.empty();) {
        const bool is_number = is_digit(text[0]);
        const std::string_view word(text.begin(), std::ranges::find_if_not(text, [&](char c) {
                                        return is_number ? is_digit(c) || c == '.'
                                                         : c >= 'a' && c <= 'z';
                                    }));
        text.remove_prefix(std::max<std::size_t>(word.size(), 1));
        const auto parts = split(word, '.');
        const auto is_small = [](std::string_view part) {
            return !part.empty() && part.size() < 3;
        };
        if (is_number && (parts.size() == 2 || parts.size() == 3) &&
            std::ranges::all_of(parts, is_small)) {
            versions.emplace_back(word.substr(0, word.find_last_not_of('.') + 1));
        } else if (!word.empty() && !contains(fillers, word)) {
            break;
        }
    }
    return versions;
}

/// The game's releases are far ahead of Iris's.
bool is_of_game(const std::string& version) {
    return parse_version(version) >= 11200;
}

void read_versions(std::string_view lower, PlayerLog& log) {
    const auto each_version = [&](std::string_view marker, const auto& take) {
        for (std::string_view rest = after(lower, marker); !rest.empty();
             rest = after(rest, marker)) {
            for (const std::string& version : versions_after(rest)) take(version);
        }
    };
    const auto take_game = [&](const std::string& version) {
        if (log.minecraft.empty() && is_of_game(version)) log.minecraft = version;
    };
    for (const char* marker : {"loading minecraft", "minecraft version", "--fml.mcversion",
                               "optifine_", "- minecraft", "minecraft "})
        each_version(marker, take_game);
    // Oculus says that it provides Iris too.
    for (const char* loader : {"Oculus", "Iris"}) {
        each_version(to_lower(loader), [&](const std::string& version) {
            take_game(version);
            if (is_of_game(version) || !log.loader_version.empty() || !version.starts_with("1."))
                return;
            log.loader = loader;
            log.loader_version = version;
        });
    }
}

/// In a list of mods, or as the name of a jar or a logger. Iris names their classes regardless.
bool has_mod(std::string_view lower, std::string_view name) {
    std::string id(name);
    std::erase(id, '_');
    std::string spaced(name);
    std::ranges::replace(spaced, '_', ' ');
    for (const std::string& word : {id, spaced}) {
        for (const std::string_view use : find_whole_word(lower, word)) {
            const std::size_t start = use.data() - lower.data();
            const std::string_view rest = lower.substr(start + use.size(), 60);
            const char before = start > 0 ? lower[start - 1] : ' ';
            const bool is_listed = !versions_after(rest).empty() || rest.starts_with(": " + spaced);
            if (before != '.' && (is_listed || (before == '[' && rest.starts_with('/'))))
                return true;
        }
    }
    return false;
}

bool only_repeats(const DriverMessage& message) {
    return has_text(message.text, "compilation terminated") ||
           has_text(message.text, "compilation error") || has_text(message.text, "(error") ||
           has_text(message.text, "uncompiled") || message.text.empty();
}

/// A page shows as one line what the game wrote as several. This takes the first off the front,
/// given what starts another.
std::string_view take_unfolded(std::string_view& text, bool (*starts_line)(std::string_view)) {
    std::size_t end = 1;
    while (end < text.size() && !(is_blank(text[end - 1]) && starts_line(text.substr(end)) &&
                                  !text.substr(0, end).ends_with("ERROR: ")))
        ++end;
    const std::string_view first = text.substr(0, end);
    text.remove_prefix(first.size());
    return trim(first);
}

/// "[12:00:00] ", or a frame of a stack trace.
bool starts_log_line(std::string_view text) {
    if (text.starts_with("at net.")) return true;
    return text.size() > 9 && text[0] == '[' && is_digit(text[1]) && text[3] == ':' &&
           text[6] == ':';
}

bool starts_driver_line(std::string_view text) {
    return text.starts_with("ERROR: ") ||
           (is_digit(text[0]) && parse_driver_line(text.substr(0, 40)));
}

class LogReader {
public:
    explicit LogReader(PlayerLog& log) : log_(log) {}

    void read(std::string_view line) {
        // As it is pasted into a report.
        line = trim(line);
        while (consume(line, ">") || consume(line, "`")) line = trim(line);
        if (line.ends_with("`")) line = line.substr(0, line.find_last_not_of('`') + 1);
        const bool is_optifines = has_text(line, "[Shaders]");
        if (is_optifines) log_.loader = "OptiFine";
        if (has_text(line, "[Oculus/]") && log_.loader.empty()) log_.loader = "Oculus";
        if (drop_log_prefix(line) && !is_optifines) end_failure();
        if (line.starts_with("at ")) return end_failure();
        if (is_optifines) read_optifine(line);
        read_facts(line);
        read_errors(take_heading(line));
    }

    void finish() {
        end_failure();
        if (log_.failures.empty() && log_.exception.empty()) keep_load();
    }

private:
    /// What holds for the load in hand.
    struct Load {
        std::string pack;
        std::string profile;
        std::optional<int> changed_options;
        std::string dimension;
    };

    void keep_load() {
        if (!log_.pack.empty() && load_.pack != log_.pack) {
            add_once(log_.other_failed_packs, log_.pack);
            log_.failures.clear();
            log_.exception.clear();
        }
        log_.pack = load_.pack;
        log_.profile = load_.profile;
        log_.changed_options = load_.changed_options;
        log_.dimension = load_.dimension;
    }

    void read_facts(std::string_view line) {
        const auto take = [&](std::string& fact, std::initializer_list<std::string_view> labels) {
            for (const std::string_view label : labels) {
                if (line.starts_with(label)) fact = trim(line.substr(label.size()));
            }
        };
        std::string gpu;
        take(gpu, {"OpenGL Vendor: ", "OpenGL Renderer: ", "OpenGL Version: ", "Vendor: ",
                   "Renderer: ", "GPU: ", "Backend API: ", "GL info: ", "OpenGL: "});
        if (!has_text(log_.gpu, gpu.substr(0, gpu.find(" (Supports"))) && log_.gpu.size() < 200)
            log_.gpu += (log_.gpu.empty() ? "" : ", ") + gpu;
        take(log_.os, {"OS: ", "Operating System: "});
        take(load_.pack, {"Using shaderpack: ", "Loaded shaderpack: "});
        if (line.starts_with("Loaded Shaderpack: ")) {
            // A crash report gives the pack after the failure.
            take(load_.pack, {"Loaded Shaderpack: "});
            if (log_.pack.empty()) log_.pack = load_.pack;
        }
        if (std::string_view rest = line; consume(rest, "Profile: ") && has_text(rest, " (+")) {
            load_.profile = rest.substr(0, rest.rfind(" (+"));
            const auto count = parse_integer(leading_word(after(rest, " (+")));
            load_.changed_options =
                count && *count < 100000 ? std::optional<int>(*count) : std::nullopt;
            if (log_.profile.empty() && log_.pack == load_.pack && !log_.pack.empty()) keep_load();
        }
        if (std::string_view rest = line; consume(rest, "Creating pipeline for dimension ")) {
            const auto quoted = split(rest, '\'');
            load_.dimension =
                quoted.size() > 3 ? fmt::format("{}:{}", quoted[1], quoted[3]) : std::string(rest);
        }
        const std::string_view name = leading_word(line);
        if (!name.empty() && line.substr(name.size()).starts_with('=') &&
            split_words(line).size() == 1)
            log_.assignments.emplace_back(line);
        if (std::exchange(awaits_exception_, line.starts_with("Failed to load the shaderpack")) &&
            has_text(line, "Exception")) {
            keep_load();
            log_.exception = line.substr(0, 300);
        }
    }

    void read_optifine(std::string_view line) {
        const std::string_view path = trim(after(line, ": "));
        if (line.starts_with("Error compiling ")) {
            begin_failure(path.substr(path.rfind('/') + 1));
            failure_.files = {std::string(path)};
        } else if (line.starts_with("File: ") && !failure_.files.empty()) {
            if (parse_integer(leading_word(path)) == std::ssize(failure_.files))
                failure_.files.emplace_back(after(path, " = "));
        } else if (line.starts_with("Shader info log: ")) {
            if (!failure_.files.empty() && failure_.files[0] == path) return;
            begin_failure(path.substr(path.rfind('/') + 1));
            failure_.files = {std::string(path)};
        } else if (line.starts_with("Program info log: ")) {
            // A player may have pasted only the end.
            if (failure_.name.empty()) failure_.name = path;
            begin_failure(path);
        } else {
            end_failure();
        }
    }

    /// Starts a failure if the line names a program, and returns the rest.
    std::string_view take_heading(std::string_view line) {
        for (const char* label :
             {"Shader compilation log for ", "Program link log for ", "ShaderCompileException: "}) {
            std::string_view rest = after(line, label);
            if (rest.empty()) continue;
            const std::string_view name = rest.substr(0, rest.find(": "));
            begin_failure(name);
            consume(rest, name);
            return without_name(rest, name);
        }
        // Iris before 1.6 leaves it to the game: "Couldn't compile vertex program (iris, basic) :
        // ".
        for (const StageInfo& stage : stage_table) {
            const std::string_view rest =
                after(after(line, fmt::format("t compile {} program (", stage.name)), ", ");
            if (!has_text(rest, ") : ")) continue;
            begin_failure(rest.substr(0, rest.find(") : ")));
            failure_.stage = stage.stage;
            return after(rest, ") : ");
        }
        // The game's "Copy Info" gives the name twice, or before an exception.
        for (std::string_view rest = line; has_text(rest, ": "); rest = after(rest, ": ")) {
            std::string_view name = rest.substr(0, rest.find(": "));
            name = name.substr(name.find_last_of(" `\"") + 1);
            const std::string_view next = after(rest, ": ");
            const bool is_heading = stage_named(name) ||
                                    next.starts_with(std::string(name) + ": ") ||
                                    next.starts_with("io.github.douira");
            if (name.empty() || !is_heading || contains(name, '/') || name == "by" ||
                name == "ERROR")
                continue;
            begin_failure(name);
            return without_name(next, name);
        }
        return line;
    }

    static std::string_view without_name(std::string_view text, std::string_view name) {
        consume(text, ": ");
        while (consume(text, std::string(name) + ": ")) continue;
        return text;
    }

    static std::optional<Stage> stage_named(std::string_view name) {
        for (const StageInfo& stage : stage_table) {
            if (name.ends_with('.' + std::string(stage.pack_extension))) return stage.stage;
        }
        return std::nullopt;
    }

    void read_errors(std::string_view line) {
        // NVIDIA's linker heads each stage's messages.
        for (const StageInfo& stage : stage_table) {
            const std::string start = to_lower(line.substr(0, 40));
            if (!failure_.stage && (start.starts_with(fmt::format("{} info", stage.name)) ||
                                    start.starts_with(fmt::format("{} shader failed", stage.name))))
                failure_.stage = stage.stage;
        }
        if (line.starts_with("io.github.douira") && !failure_.name.empty())
            failure_.errors.push_back(
                driver_message(after(line, ": ").empty() ? line : after(line, ": ")));
        log_.has_amd_wording |= has_text(line, "No code generated") || has_text(line, "error(#") ||
                                has_text(line, "'' : compilation terminated");
        while (!line.empty()) {
            const std::string_view part = take_unfolded(line, starts_driver_line);
            const auto message = parse_driver_line(part);
            if (!message || only_repeats(*message) || (message->line == 0 && failure_.name.empty()))
                continue;
            // Mesa lists a function's forms, each as an error.
            if (!has_text(part, "error:    ")) failure_.errors.push_back(*message);
        }
    }

    void begin_failure(std::string_view name) {
        end_failure();
        failure_.stage = stage_named(name);
        failure_.name = printable(failure_.stage ? name.substr(0, name.rfind('.')) : name);
    }

    void end_failure() {
        LoggedFailure ended = std::exchange(failure_, {});
        if (ended.errors.empty()) return;
        keep_load();
        // Iris logs each failure, and then throws it.
        const auto same = std::ranges::find_if(log_.failures, [&](const LoggedFailure& other) {
            return to_lower(other.name) == to_lower(ended.name) &&
                   other.errors[0].line == ended.errors[0].line &&
                   other.errors[0].text == ended.errors[0].text;
        });
        if (same == log_.failures.end()) {
            log_.failures.push_back(std::move(ended));
        } else if (!same->stage) {
            same->stage = ended.stage;
        }
    }

    PlayerLog& log_;
    Load load_;
    LoggedFailure failure_;
    bool awaits_exception_ = false;
};

}  // namespace

PlayerLog read_player_log(std::string_view text) {
    // No loader writes a longer one, and some of the searches would be slow on it.
    constexpr std::size_t longest_line = 4000;
    PlayerLog log;
    const std::string lower = to_lower(text);
    read_versions(lower, log);
    for (const ModInfo& mod : mod_table) {
        if (has_mod(lower, mod.name)) log.mods.emplace_back(mod.name);
    }
    LogReader reader(log);
    consume(text, "\xEF\xBB\xBF");
    for (std::string_view line : split(text, '\n')) {
        do {
            reader.read(take_unfolded(line, starts_log_line).substr(0, longest_line));
        } while (!line.empty());
    }
    reader.finish();
    if (log.loader == "OptiFine") log.loader_version.clear();
    return log;
}

std::string target_for(const PlayerLog& log) {
    if (log.loader == "OptiFine") return "optifine";
    const std::string machine = to_lower(log.gpu + ' ' + log.os);
    const auto names = [&](std::string_view words) {
        return std::ranges::any_of(split_words(words), [&](std::string_view word) {
            return !find_whole_word(machine, word).empty();
        });
    };
    const auto says = [&](DriverWording wording, std::string_view words = "") {
        return std::ranges::any_of(log.failures, [&](const LoggedFailure& failure) {
            return failure.errors[0].wording == wording && has_text(failure.errors[0].text, words);
        });
    };
    if (names("apple mac macos metal") || says(DriverWording::Others, " of undeclared identifier"))
        return "iris-macos";
    if (names("mesa radeonsi") || says(DriverWording::Mesa))
        return names("intel") ? "iris-intel" : "iris-amd";
    if (says(DriverWording::Nvidia) || names("nvidia geforce")) return "iris-nvidia";
    const bool is_amd = names("amd ati radeon") || (log.has_amd_wording && !names("intel"));
    return is_amd ? "iris-amd-windows" : "iris";
}

}  // namespace shaderpack
