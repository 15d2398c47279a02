#include "compiler/source/intercept_reads.h"

#include <memory>

namespace shaderpack {

void intercept_reads(PackFiles& files,
                     std::function<std::string(const std::string&, const PackFiles::Entry&)> read) {
    const auto shared = std::make_shared<decltype(read)>(std::move(read));
    for (const auto& file : files.entries()) {
        PackFiles::Entry entry = file.second;
        entry.read = [shared, file] { return (*shared)(file.first, file.second); };
        files.add(file.first, std::move(entry));
    }
}

}  // namespace shaderpack
