#include "compiler/game/version.h"

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {

Version parse_version(std::string_view text) {
    const auto parts = split(text, '.');
    Version version = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto part = i < parts.size() ? parse_integer(parts[i]) : 0;
        if (parts.size() < 2 || parts.size() > 3 || !part || *part < 0 || *part > 99) {
            throw Failure("`{}` is not a version; write it like 1.21.1", text);
        }
        version = version * 100 + static_cast<int>(*part);
    }
    return version;
}

std::string version_text(Version version) {
    const std::string release = fmt::format("{}.{}", version / 10000, version / 100 % 100);
    return version % 100 == 0 ? release : fmt::format("{}.{}", release, version % 100);
}

}  // namespace shaderpack
