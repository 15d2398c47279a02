#include "renderer/pipeline/driver_compiler.h"

#include <fmt/core.h>

#include "compiler/backend/driver_log.h"
#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"
#include "renderer/gl/context.h"
#include "renderer/gl/load_error.h"
#include "renderer/gl/loop_guard.h"

namespace shaderpack {
namespace {

/// Later ones mostly follow from the first.
constexpr std::size_t most_errors_per_stage = 3;

ProgramGlsl text_of(std::span<const StageTree> lowered) {
    ProgramGlsl text;
    for (const StageTree& tree : lowered) text.emplace_back(tree.stage, print_glsl(tree));
    return text;
}

GlProgram describe_linked(GlHandle handle, const ProgramGlsl& text) {
    const auto evaluates = [](const auto& stage) { return stage.first == Stage::TessEvaluation; };
    return describe_linked(std::move(handle), std::ranges::any_of(text, evaluates));
}

std::variant<GlProgram, DriverLog> link_text(const ProgramGlsl& text) {
    if (GlHandle handle = std::move(link_side_by_side({&text, 1}).front()); has_linked(handle))
        return describe_linked(std::move(handle), text);
    // Doing it again, stage by stage, finds out why.
    std::vector<StageText> stages;
    for (const auto& [stage, glsl] : text) stages.push_back({stage, glsl});
    return link_program(stages);
}

/// A driver's lines are all that can be trusted, so each token gets one of its own.
struct TokenLines {
    explicit TokenLines(const StageTree& tree) : text(print_header(tree)) {
        sites.resize(1 + std::ranges::count(text, '\n'));
        for (std::uint32_t item = 0; item < tree.items.size(); ++item) {
            for (std::uint32_t token = 0; token < tree.items[item]->tokens.size(); ++token) {
                print_token(tree.items[item]->tokens[token], tree.is_reprinted, text);
                text += '\n';
                sites.push_back({item, token});
            }
        }
    }

    std::string text;
    std::vector<Site> sites;  ///< By line, from 1.
};

Diagnostic describe(const Program& program, const DriverMessage& message) {
    return error(message.is_about_limit ? Rule::DriverLimit : Rule::DriverError, {},
                 Message("the driver refuses {}: {}", program.name, message.text));
}

/// An extension can be known by a longer name in GLSL, as KHR_shader_subgroup_basic is.
std::vector<std::string> missing_extensions(const StageTree& tree) {
    const std::vector<std::string> present = current_driver().extensions;
    std::vector<std::string> missing;
    for (const Extension& extension : tree.extensions) {
        const auto covers = [&](const std::string& name) {
            return extension.name.text().starts_with("GL_" + name);
        };
        if (std::ranges::none_of(present, covers)) add_once(missing, extension.name.text());
    }
    return missing;
}

Diagnostics explain_stage(const Program& program, const StageTree& tree, const SourceMap& sources) {
    const TokenLines lines(tree);
    const StageText stage{tree.stage, lines.text};
    const auto result = link_program({&stage, 1});
    const DriverLog* log = std::get_if<DriverLog>(&result);
    Diagnostics diagnostics;
    for (const DriverMessage& message : parse_driver_log(log != nullptr ? log->text : "")) {
        Diagnostic& diagnostic = diagnostics.emplace_back(describe(program, message));
        point_at(diagnostic, tree,
                 message.line < lines.sites.size() ? lines.sites[message.line] : Site(), sources);
        if (diagnostics.size() == most_errors_per_stage) break;
    }
    if (const auto missing = missing_extensions(tree); !missing.empty()) {
        diagnostics.front().help = "this driver lacks " + list_in_words(missing);
    }
    return diagnostics;
}

/// A linker gives no line, so its error goes to the first global that it quotes.
Diagnostics explain_link(const Program& program, std::span<const StageTree> stages,
                         const DriverLog& log, const SourceMap& sources) {
    const DriverMessage message = parse_driver_log(log.text).front();
    Diagnostic diagnostic = describe(program, message);
    const StageTree* owner = &stages.back();
    Site site;
    for (const StageTree& tree : stages) {
        const Site declared = find_declaration(tree, Symbol::intern(message.subject));
        if (declared.item != no_index) std::tie(owner, site) = std::pair(&tree, declared);
    }
    point_at(diagnostic, *owner, site, sources);
    return {diagnostic};
}

Twin unlinked_twin(const InstrumentedProgram& checked) {
    Twin twin{.writes_storage = checked.writes_storage, .marks_pixels = checked.marks_pixels};
    for (const CheckedOutput& output : checked.outputs) twin.outputs.push_back(output.name);
    return twin;
}

Hash detector_key(std::span<const StageTree> lowered, Instrumenting what) {
    return combine(text_hash(lowered), static_cast<Hash>(what));
}

Twin link_checked(const InstrumentedProgram& checked, bool checks_loops) {
    Twin twin = unlinked_twin(checked);
    std::optional<GlProgram> guarded =
        checks_loops ? link_with_loop_checks(checked.shaders) : std::nullopt;
    auto result = guarded ? std::move(*guarded) : link_text(text_of(checked.shaders));
    if (auto* linked = std::get_if<GlProgram>(&result)) {
        twin.gl = std::make_shared<const GlProgram>(std::move(*linked));
    } else {
        twin.refusal = parse_driver_log(std::get<DriverLog>(result).text).front().text;
    }
    return twin;
}

}  // namespace

Hash text_hash(std::span<const StageTree> stages) {
    Hash hash = 0;
    for (const StageTree& stage : stages) hash = combine(hash, stage.hash());
    return hash;
}

std::shared_ptr<const GlProgram> DriverCompiler::link(const Program& program,
                                                      std::span<const StageTree> lowered,
                                                      const SourceMap& sources) {
    if (const auto known = substitutes.find(text_hash(lowered)); known != substitutes.end())
        return known->second;
    if (draws_with_checks) {
        if (auto checking = detector(lowered).gl) return checking;
    }
    const auto link_anew = [&] {
        std::optional<GlProgram> guarded =
            checks_loops_ ? link_with_loop_checks(lowered) : std::nullopt;
        Twin linked{std::make_shared<const GlProgram>(
            guarded ? std::move(*guarded) : link_on_driver(program, lowered, sources))};
        proven_.insert(text_hash(lowered));
        return linked;
    };
    return find_or_link(text_hash(lowered), link_anew).gl;
}

Instrumenting DriverCompiler::detecting() const {
    return draws_with_checks ? Instrumenting::DetectInPlace : Instrumenting::Detect;
}

Twin DriverCompiler::detector(std::span<const StageTree> lowered) {
    return find_or_link(detector_key(lowered, detecting()), [&] {
        SyntaxStore store;
        return link_checked(add_value_checks(lowered, detecting(), store),
                            draws_with_checks && checks_loops_);
    });
}

Twin DriverCompiler::link_twin(const InstrumentedProgram& checked) {
    return find_or_link(text_hash(checked.shaders), [&] { return link_checked(checked, false); });
}

/// Programs that are yet to be linked, each once.
class DriverCompiler::Batch {
public:
    explicit Batch(const DriverCompiler& compiler) : compiler_(compiler) {}

    bool lacks(Hash key) const { return !compiler_.linked_.contains(key) && !contains(keys, key); }
    void add(Hash key, const InstrumentedProgram& checked) {
        if (!lacks(key)) return;
        keys.push_back(key);
        twins.push_back(unlinked_twin(checked));
        texts.push_back(text_of(checked.shaders));
    }

    std::vector<Hash> keys;
    std::vector<Twin> twins;
    std::vector<ProgramGlsl> texts;

private:
    const DriverCompiler& compiler_;
};

void DriverCompiler::keep(const Batch& batch) {
    std::vector<GlHandle> handles = link_side_by_side(batch.texts);
    for (std::size_t index = 0; index < handles.size(); ++index) {
        if (!has_linked(handles[index])) continue;
        Twin twin = batch.twins[index];
        twin.gl = std::make_shared<const GlProgram>(
            describe_linked(std::move(handles[index]), batch.texts[index]));
        find_or_link(batch.keys[index], [&] { return twin; });
    }
}

void DriverCompiler::link_together(std::span<const std::vector<StageTree>> programs) {
    if (draws_with_checks) return link_detectors(programs);
    Batch batch(*this);
    for (const std::vector<StageTree>& lowered : programs) {
        if (const Hash key = text_hash(lowered); !substitutes.contains(key))
            batch.add(key, {.shaders = lowered});
    }
    keep(batch);
}

void DriverCompiler::link_detectors(std::span<const std::vector<StageTree>> programs) {
    Batch batch(*this);
    for (const std::vector<StageTree>& lowered : programs) {
        SyntaxStore store;
        if (const Hash key = detector_key(lowered, detecting()); batch.lacks(key))
            batch.add(key, add_value_checks(lowered, detecting(), store));
    }
    keep(batch);
}

void DriverCompiler::link_twins(std::span<const InstrumentedProgram* const> twins) {
    Batch batch(*this);
    for (const InstrumentedProgram* checked : twins)
        batch.add(text_hash(checked->shaders), *checked);
    keep(batch);
}

Twin DriverCompiler::find_or_link(Hash key, const std::function<Twin()>& link_anew) {
    if (const auto known = linked_.find(key); known != linked_.end()) {
        known->second.last_request = ++requests_;
        return known->second.program;
    }
    if (linked_.size() >= most_kept_) forget_unused(most_kept_ / 2);
    ++links_;
    return (linked_[key] = {link_anew(), ++requests_}).program;
}

void DriverCompiler::forget_unused(std::size_t kept) {
    std::map<std::size_t, Hash, std::greater<>> unused;
    for (const auto& [text, linked] : linked_) {
        if (linked.program.gl.use_count() <= 1) unused[linked.last_request] = text;
    }
    std::size_t rank = 0;
    for (const auto& [request, text] : unused) {
        if (++rank > kept) linked_.erase(text);
    }
}

void DriverCompiler::prove(std::span<const LoweredProgram> programs, const SourceMap& sources) {
    Batch batch(*this);
    std::vector<const LoweredProgram*> unproven;
    for (const LoweredProgram& each : programs) {
        const Hash key = text_hash(each.stages);
        if (proven_.contains(key) || !batch.lacks(key)) continue;
        batch.add(key, {.shaders = each.stages});
        unproven.push_back(&each);
    }
    links_ += unproven.size();
    const std::vector<GlHandle> handles = link_side_by_side(batch.texts);
    for (std::size_t index = 0; index < handles.size(); ++index) {
        if (!has_linked(handles[index]))
            link_on_driver(*unproven[index]->program, unproven[index]->stages, sources);
        proven_.insert(batch.keys[index]);
    }
}

GlProgram link_on_driver(const Program& program, std::span<const StageTree> lowered,
                         const SourceMap& sources) {
    auto result = link_text(text_of(lowered));
    if (auto* linked = std::get_if<GlProgram>(&result)) return std::move(*linked);
    const DriverLog& log = std::get<DriverLog>(result);
    throw LoadError{log.stage ? explain_stage(program, lowered[*log.stage], sources)
                              : explain_link(program, lowered, log, sources)};
}

}  // namespace shaderpack
