#include "validator/spirv_output.h"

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

std::string_view SpirvOutput::extension() const {
    return language_ == Language::Spirv ? ".spv" : language_ == Language::Msl ? ".metal" : ".hlsl";
}

WrittenFiles SpirvOutput::write(const std::filesystem::path& folder) const {
    const std::vector<const Setup*> setups = distinct_setups(plan_);
    const std::size_t dimensions = plan_.dimensions.size();
    std::vector<WrittenFiles> frames(setups.size() * dimensions);
    parallel_for(frames.size(), batch_.threads(), [&](std::size_t index, unsigned) {
        const Setup& setup = *setups[index / dimensions];
        const Dimension& dimension = plan_.dimensions[index % dimensions];
        frames[index] = write_frame(setup, dimension, folder / emitted_folder(setup, dimension));
    });
    WrittenFiles written;
    for (WrittenFiles& frame : frames) written.merge(frame);
    remove_stale_stages(plan_, folder, extension(), written);
    return written;
}

WrittenFiles SpirvOutput::write_frame(const Setup& setup, const Dimension& dimension,
                                      const std::filesystem::path& folder) const {
    std::vector<ManifestEntry> entries;
    WrittenFiles written = {folder / "manifest.json"};
    for (const BatchProgram& program : batch_.frame(setup, dimension.folder)) {
        const SpirvProgram* linked = linked_[&program - batch_.programs().data()].get();
        if (linked == nullptr) continue;
        ManifestEntry& entry = entries.emplace_back(ManifestEntry{&program, linked});
        for (std::size_t i = 0; i < linked->stages.size(); ++i) {
            const auto& contents = linked->stages[i].contents;
            entry.files.push_back(
                contents ? emitted_name(*program.use.program, i) + std::string(extension()) : "");
            if (!contents) continue;
            write_file(folder / entry.files.back(), *contents);
            written.insert(folder / entry.files.back());
        }
    }
    write_file(folder / "manifest.json", manifest_text(setup.label(), dimension.name, entries));
    return written;
}

}  // namespace shaderpack
