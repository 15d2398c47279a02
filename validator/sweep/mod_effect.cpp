#include "validator/sweep/mod_effect.h"

#include <algorithm>

#include "compiler/pack/uniform_table.h"
#include "validator/cache/kept_result.h"
#include "validator/cache/sweep_cache.h"

namespace shaderpack {

ModEffect::ModEffect(PlanSweep& without, PlanSweep& with)
    : without_(without), with_(with), files_(file_starts(*without.plan.pack)) {
    const Pack& plain = *without.plan.pack;
    const Pack& modded = *with.plan.pack;
    for (const Symbol name : modded.glsl_macros->names()) {
        const Macro* before = plain.glsl_macros->find(name);
        is_mods_[name] = before == nullptr ||
                         !std::ranges::equal(before->body, modded.glsl_macros->find(name)->body, {},
                                             &Token::symbol, &Token::symbol);
    }
    for (const BuiltinUniform& uniform : builtin_uniforms()) {
        if (uniform.is_supplied(plain.environment) != uniform.is_supplied(modded.environment))
            is_mods_[Symbol::intern(uniform.name)] = true;
    }
    if (!has_same_options() || names_mod(modded.properties_file("shaders.properties"))) return;
    for (const GraphFile& file : modded.graph.files()) is_unaffected(file);
    unaffected_[&modded.default_vertex_stage] = true;
}

bool ModEffect::names_mod(const LexedFile* file) const {
    return file != nullptr && std::ranges::any_of(file->tokens, [&](const Token& token) {
               return is_mods_.get(token.symbol);
           });
}

bool ModEffect::is_unaffected(const GraphFile& file) {
    if (const auto known = unaffected_.find(&file); known != unaffected_.end())
        return known->second;
    const GraphFile* before = without_.plan.pack->graph.find(file.source->path());
    // The mod's own files can turn a line into an option.
    return unaffected_[&file] =
               before != nullptr && !names_mod(file.lexed.get()) &&
               !names_mod(file.lexed_in_comment.get()) &&
               std::ranges::equal(before->option_lines, file.option_lines, {}, &MarkedLine::line,
                                  &MarkedLine::line) &&
               std::ranges::all_of(file.includes, [&](const GraphFile::Include& include) {
                   return include.target != nullptr && is_unaffected(*include.target);
               });
}

/// The mod's own files may add some, as long as the properties do not read them.
bool ModEffect::has_same_options() {
    for (const OptionSpace::Axis& axis : without_.space.axes()) {
        const std::optional<std::uint32_t> position = with_.space.find(axis.name);
        if (!position) return false;
        const OptionSpace::Axis& other = with_.space.axes()[*position];
        const auto is_mods = [&](const Setting& each) { return is_mods_.get(each.value); };
        if (other.turn != axis.turn || std::ranges::any_of(axis.values, is_mods) ||
            !same_settings(axis.values, other.values))
            return false;
        positions_.push_back(*position);
    }
    return std::ranges::none_of(with_.space.axes(), [&](const OptionSpace::Axis& axis) {
        return !without_.space.find(axis.name) && with_.setups.may_read(axis.name);
    });
}

bool ModEffect::is_patched_alike(const ProgramSeed& seed, const ProgramSeed& twin,
                                 std::span<const Change> changes) const {
    // A value's macro is placed in its own pack's files.
    const auto settings_in = [&](const PlanSweep& sweep) {
        return sweep.space.with({}, sweep.space.changes_in(without_.space.with({}, changes)));
    };
    const auto context = [&](PlanSweep& sweep, const ProgramSeed& of) -> std::optional<LastingKey> {
        const Setup& setup = sweep.setups.find(settings_in(sweep));
        const Program* program = of.program_in(setup);
        if (program == nullptr) return std::nullopt;
        return patching_context(setup.configuration, *program);
    };
    return context(with_, seed) == context(without_, twin);
}

std::optional<SweptProgram> ModEffect::borrow(const ProgramSeed& seed, const ProgramSeed& twin,
                                              const SweptProgram& swept) const {
    const auto is_alike = [&](const ProgramStage& stage, const ProgramStage& before) {
        const auto known = unaffected_.find(stage.file);
        return known != unaffected_.end() && known->second &&
               stage.file->source->path() == before.file->source->path();
    };
    if (swept.read_other_programs || !same_settings(seed.settings, twin.settings) ||
        !std::ranges::equal(seed.program->stages, twin.program->stages, is_alike) ||
        !std::ranges::all_of(swept.setups, [&](const std::vector<Change>& changes) {
            return is_patched_alike(seed, twin, changes);
        }))
        return std::nullopt;

    SweptProgram borrowed = relocated(swept, files_, *with_.plan.pack);
    borrowed.runs = 0;
    for (SweptProgram::Facts& facts : borrowed.changed_facts)
        facts.change.option = positions_[facts.change.option];
    for (SweptProgram::Seen& seen : borrowed.seen) {
        for (Change& change : seen.changes) change.option = positions_[change.option];
    }
    return borrowed;
}

}  // namespace shaderpack
