#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/loader_names.h"

namespace shaderpack {
namespace {

/// Of a uniform that this loader lacks: what has it. Empty if nothing does.
std::string where_to_find(std::string_view name, const Loader& loader) {
    if (const auto arrival = loader.later_with(Supply::Uniform, name))
        return arrival->advice(loader.name);
    for (const Loader* other : Loader::defaults()) {
        if (!other->adds(Supply::Uniform, name)) continue;
        return other->macros.contains("IS_IRIS")
                   ? loader.name + " does not have it; use it under `#ifdef IS_IRIS`"
                   : fmt::format("only {} has it", other->name);
    }
    return "";
}

/// Each mod names its uniforms with a prefix of its own.
bool comes_from_mod(std::string_view name, const Environment& environment) {
    return (name.starts_with("vx") && environment.has(Mod::Voxy)) ||
           (name.starts_with("clrwl_") && environment.has(Mod::Colorwheel));
}

class UniformCheck {
public:
    explicit UniformCheck(const Arrangement& configuration)
        : configuration_(configuration), environment_(configuration.pack->environment) {
        for (const CustomUniform& custom : configuration.properties.uniforms)
            custom_[Symbol::intern(custom.name)] = &custom;
    }

    std::optional<Diagnostic> check(const UniformFact& uniform) const {
        const BuiltinUniform* builtin = builtin_uniform(uniform.name);
        if (builtin != nullptr && builtin->is_supplied(environment_))
            return wrong_type(uniform, to_string(builtin->type), environment_.loader().name);
        if (const auto found = custom_.find(uniform.name);
            found != custom_.end() && found->second->is_uniform) {
            const auto type = parse_uniform_type(found->second->type);
            if (!type || takes_value(uniform.type, *type)) return std::nullopt;
            return wrong_type(uniform, found->second->type, "shaders.properties");
        }
        const std::string_view name = uniform.name.text();
        if (uniform.has_own_value || comes_from_mod(name, environment_) ||
            environment_.loader().adds(Supply::Uniform, name))
            return std::nullopt;
        return unknown(uniform);
    }

private:
    Diagnostic wrong_type(const UniformFact& uniform, std::string_view supplied,
                          std::string_view source) const {
        Diagnostic diagnostic =
            warning(Rule::UniformType, uniform.place(configuration_.pack->sources),
                    Message("`{}` is declared as `{}`, but {} supplies it as `{}`",
                            uniform.name.text(), uniform.type.text(), source, supplied),
                    fmt::format("it never gets a value; write `uniform {} {};`", supplied,
                                uniform.name.text()));
        const Place& place = diagnostic.place;
        const std::string_view before = trim(text_before(place));
        // Code that divides by it may mean something else with the other type.
        if (before.ends_with(uniform.type.text()) && text_after(place).starts_with(';')) {
            const Place type =
                on_line_of(place, before.substr(before.size() - uniform.type.text().size()));
            diagnostic.offer(fmt::format("declare it as `{}`", supplied),
                             {{type, std::string(supplied)}}, Safety::Unsafe);
        }
        return diagnostic;
    }

    /// The shortest of the loader's uniforms of this type whose name was cut short to make this
    /// one.
    std::string longer_name(const UniformFact& uniform) const {
        const std::string start = to_lower(uniform.name.text());
        std::string best;
        for (const BuiltinUniform& each : builtin_uniforms()) {
            if (to_lower(each.name).starts_with(start) && 2 * start.size() > each.name.size() &&
                each.is_supplied(environment_) && takes_value(uniform.type, each.type) &&
                (best.empty() || each.name.size() < best.size()))
                best = each.name;
        }
        return best;
    }

    void blame_variable(Diagnostic& diagnostic, const UniformFact& uniform,
                        const CustomUniform& custom) const {
        diagnostic.help =
            "shaders.properties defines it with `variable.`; only `uniform.` entries reach GLSL";
        diagnostic.cause = "variables that are taken for uniforms";
        const LocatedText& key = configuration_.properties.all.entries[custom.entry].key;
        const Place word =
            key.place_of(std::string_view(key.text()).substr(0, key.text().find('.')),
                         configuration_.pack->sources);
        if (const auto type = parse_uniform_type(custom.type);
            type && takes_value(uniform.type, *type) && text_at(word) == "variable")
            diagnostic.offer("change `variable.` to `uniform.`", {{word, "uniform"}}, Safety::Safe);
    }

    Diagnostic unknown(const UniformFact& uniform) const {
        const std::string_view name = uniform.name.text();
        Diagnostic diagnostic =
            warning(Rule::UnknownUniform, uniform.place(configuration_.pack->sources),
                    Message("nothing supplies the uniform `{}`, so it is always zero", name));
        diagnostic.cause = fmt::format("the uniform {}", name);
        if (const auto custom = custom_.find(uniform.name); custom != custom_.end()) {
            blame_variable(diagnostic, uniform, *custom->second);
        } else if (const BuiltinUniform* known = builtin_uniform(uniform.name);
                   known != nullptr && known->mod) {
            diagnostic.help = fmt::format("only a mod supplies it; use it under `#ifdef {}`",
                                          mod_table[std::size_t(*known->mod)].macro);
        } else if (std::string help = where_to_find(name, environment_.loader()); !help.empty()) {
            diagnostic.help = std::move(help);
        } else {
            Suggestion nearest(name);
            for (const BuiltinUniform& each : builtin_uniforms()) nearest.consider(each.name);
            for (const CustomUniform& each : configuration_.properties.uniforms)
                nearest.consider(each.name);
            const std::string meant =
                nearest.best().empty() ? longer_name(uniform) : nearest.best();
            diagnostic.offer_renaming(uniform.written.text(), meant);
            if (meant.empty()) diagnostic.cause = "uniforms that the author made up";
            diagnostic.help =
                meant.empty() ? fmt::format("define it in shaders.properties as `uniform.{}.{}`",
                                            uniform.type.text(), name)
                              : fmt::format("did you mean `{}`?", meant);
        }
        return diagnostic;
    }

    const Arrangement& configuration_;
    const Environment& environment_;
    tsl::robin_map<Symbol, const CustomUniform*> custom_;
};

}  // namespace

void record_uniforms(const StageView& stage, ProgramFacts& facts) {
    for (const GlobalVariable& uniform : stage.uniforms) {
        const Symbol name = uniform.declarator.symbol();
        if (!stage.use_of(name).is_used) continue;
        const BuiltinUniform* builtin = builtin_uniform(name);
        if (builtin != nullptr && builtin->is_supplied(stage.pack.environment) &&
            takes_value(uniform.type(), builtin->type))
            continue;
        const Token* token = stage.written_token(declaration_of(uniform));
        // The loader supplies what it has renamed to a name of its own.
        if (token == nullptr || name.text().starts_with("iris_")) continue;
        const bool has_own_value = uniform.declarator.child(NodeKind::Initializer) ||
                                   uniform.variables.layout_item("binding"_sym);
        (opaque_kind(uniform.type()) == Opaque::No ? facts.uniforms : facts.samplers)
            .push_back({{token->symbol, stage.tree.source->site_of(*token)},
                        name,
                        uniform.type(),
                        has_own_value});
    }
}

void check_uniforms(const FrameContext& frame, FrameDiagnostics& diagnostics) {
    const UniformCheck rule(frame.configuration);
    frame.for_each_program([&](const Program& program, const ProgramFacts& facts) {
        for (const UniformFact& uniform : facts.uniforms) {
            if (auto diagnostic = rule.check(uniform))
                diagnostics.emplace_back(&program, std::move(*diagnostic));
        }
    });
}

}  // namespace shaderpack
