#include "validator/spirv_output.h"

#include <atomic>

#include "compiler/package/emit.h"
#include "compiler/source/disk.h"
#include "compiler/source/parallel.h"
#include "validator/report/manifest.h"
#include "validator/spirv_check.h"

namespace shaderpack {

SpirvOutput::SpirvOutput(const Plan& plan, Language language, unsigned threads, Memo& memo)
    : plan_(plan), language_(language), batch_(distinct_setups(plan), threads) {
    batch_.compile_optimized(batch_.all(), memo);
    linked_ = link_programs(batch_.all(), language, threads, memo);
}

void SpirvOutput::add_notes(Report& report) const {
    add_spirv_notes(plan_, batch_.all(), linked_, report);
}

std::size_t SpirvOutput::write(const std::filesystem::path& folder) const {
    const std::vector<const Setup*> setups = distinct_setups(plan_);
    const std::size_t dimensions = plan_.dimensions.size();
    std::atomic<std::size_t> written = 0;
    parallel_for(setups.size() * dimensions, batch_.threads(), [&](std::size_t index, unsigned) {
        const Setup& setup = *setups[index / dimensions];
        const Dimension& dimension = plan_.dimensions[index % dimensions];
        written += write_frame(setup, dimension, folder / emitted_folder(setup, dimension));
    });
    return written;
}

std::size_t SpirvOutput::write_frame(const Setup& setup, const Dimension& dimension,
                                     const std::filesystem::path& folder) const {
    const char* extension = language_ == Language::Spirv ? ".spv"
                            : language_ == Language::Msl ? ".metal"
                                                         : ".hlsl";
    std::vector<ManifestEntry> entries;
    std::size_t written = 0;
    for (const BatchProgram& program : batch_.frame(setup, dimension.folder)) {
        const SpirvProgram* linked = linked_[&program - batch_.programs().data()].get();
        if (linked == nullptr) continue;
        ManifestEntry& entry = entries.emplace_back(ManifestEntry{&program, linked});
        for (std::size_t i = 0; i < linked->stages.size(); ++i) {
            const auto& contents = linked->stages[i].contents;
            entry.files.push_back(contents ? emitted_name(*program.use.program, i) + extension
                                           : "");
            if (!contents) continue;
            write_file(folder / entry.files.back(), *contents);
            ++written;
        }
    }
    write_file(folder / "manifest.json", manifest_text(setup.label(), dimension.name, entries));
    return written + 1;
}

}  // namespace shaderpack
