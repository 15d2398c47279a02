#include "compiler/backend/warm_up.h"

#include <algorithm>
#include <map>

#include "compiler/backend/glslang.h"
#include "compiler/source/text.h"

namespace shaderpack {

std::future<void> warm_up_glslang(const PackFiles& files) {
    constexpr std::size_t samples = 12;
    std::map<int, std::size_t> votes;
    std::size_t seen = 0;
    for (const auto& [path, entry] : files.entries()) {
        if (!path.ends_with(".fsh") ||
            (!has_text(path, "/gbuffers_") && !has_text(path, "/final.")))
            continue;
        const std::string text = files.read_text(path);
        const std::size_t at = text.find("#version ");
        const auto version =
            at == std::string::npos ? std::nullopt : parse_integer(text.substr(at + 9, 3));
        if (!version || *version > 460) continue;
        ++votes[std::max(330, static_cast<int>(*version))];
        if (++seen == samples) break;
    }
    if (votes.empty()) return {};
    const int version =
        std::max_element(votes.begin(), votes.end(), [](const auto& a, const auto& b) {
            return a.second < b.second;
        })->first;
    return std::async(std::launch::async, prepare_glslang, version, "core"_sym);
}

}  // namespace shaderpack
