#include "renderer/assets/game_jar.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

/// The numbers of "1.21.1", also where a mod loader's follow as in "1.21.1-0.16.5". Empty for a
/// snapshot or any other name.
std::vector<std::int64_t> release_numbers(std::string_view name) {
    std::vector<std::int64_t> numbers;
    const std::size_t dash = name.find('-');
    if (dash != std::string_view::npos && (dash + 1 == name.size() || !is_digit(name[dash + 1])))
        return {};
    for (const std::string_view part : split(name.substr(0, dash), '.')) {
        const auto number = parse_integer(part);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace

fs::path find_game_jar(std::span<const fs::path> folders) {
    struct Layout {
        const char *versions, *before, *after;
    };
    constexpr Layout layouts[] = {{"versions", "", ".jar"},
                                  {"meta/versions", "", ".jar"},
                                  {"Install/versions", "", ".jar"},
                                  {"libraries/com/mojang/minecraft", "minecraft-", "-client.jar"},
                                  {"libraries/net/minecraft/client", "client-", ".jar"}};
    fs::path best;
    std::pair<std::vector<std::int64_t>, fs::file_time_type> best_rank;
    std::error_code ignored;
    for (const fs::path& folder : folders) {
        for (const auto& [versions, before, after] : layouts) {
            for (const auto& entry : fs::directory_iterator(folder / versions, ignored)) {
                const std::string name = entry.path().filename().string();
                const fs::path jar = entry.path() / (before + name + after);
                // Mod loaders leave an empty jar in their own version's folder.
                if (!fs::is_regular_file(jar, ignored) || fs::is_empty(jar, ignored)) continue;
                auto rank = std::pair(release_numbers(name), fs::last_write_time(jar, ignored));
                if (!best.empty() && rank <= best_rank) continue;
                best = jar;
                best_rank = std::move(rank);
            }
        }
    }
    return best;
}

}  // namespace shaderpack
