#include <algorithm>

#include <fmt/core.h>
#include <tsl/robin_map.h>

#include "compiler/game/biomes.h"
#include "compiler/pack/expression_set.h"
#include "compiler/pack/uniform_table.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

using FaultKind = ExpressionError::Kind;

constexpr std::string_view custom_types[] = {"bool", "int", "float", "vec2", "vec3", "vec4"};

class UniformChecker {
public:
    UniformChecker(const Arrangement& configuration, Diagnostics& diagnostics)
        : properties_(configuration.properties),
          pack_(*configuration.pack),
          diagnostics_(diagnostics) {}

    void check() {
        for (const CustomUniform& uniform : properties_.uniforms) add(uniform);
        const ExpressionSet set = resolve_expressions(sources_, pack_.environment);
        for (const auto& [index, problem] : set.faults) {
            if (problem.kind != FaultKind::BrokenDependency) report(index, problem, set);
        }
    }

private:
    void add(const CustomUniform& uniform) {
        const Property& entry = properties_.all.entries[uniform.entry];
        if (!contains(custom_types, uniform.type)) {
            diagnostics_.push_back(
                warning(Rule::InvalidExpression, entry.key.place(pack_.sources),
                        Message("Iris drops `{}`: `{}` is not a type that it can compute",
                                uniform.name, uniform.type),
                        "the types are " + quoted_list(custom_types)));
            return;
        }
        const auto [earlier, is_new] = by_name_.emplace(uniform.name, &entry);
        if (is_new) {
            sources_.push_back(
                {uniform.name, *parse_uniform_type(uniform.type), entry.value.text()});
            return;
        }
        Diagnostic& diagnostic =
            diagnostics_.emplace_back(warning(Rule::DuplicateKey, entry.key.place(pack_.sources),
                                              Message("`{}` is defined twice, so Iris ignores `{}`",
                                                      uniform.name, entry.key.text())));
        diagnostic.related.push_back(
            {"this one counts", earlier->second->key.place(pack_.sources)});
    }

    void report(std::size_t index, const ExpressionError& problem, const ExpressionSet& set) {
        const ExpressionSource& source = sources_[index];
        const Property& entry = *by_name_.at(source.name);
        // OptiFine offers some values only to expressions, and packs pass them on under their own
        // name.
        if (problem.kind == FaultKind::ShadowsBuiltin && trim(source.text) == source.name) return;
        const std::string_view text = entry.value.text();
        const Place place =
            problem.kind == FaultKind::ShadowsBuiltin
                ? entry.key.place(pack_.sources)
                : entry.value.place_of(text.substr(std::min(problem.offset, text.size()),
                                                   std::max<std::size_t>(problem.name.size(), 1)),
                                       pack_.sources);
        std::string reason = problem.message;
        std::replace(reason.begin(), reason.end(), '\'', '`');
        if (problem.kind == FaultKind::Cycle) {
            diagnostics_.push_back(error(
                Rule::ExpressionCycle, place, Message("{}, through `{}`", reason, source.name),
                "an expression cannot read its own last value; use `smooth`"));
            return;
        }
        const Target& target = pack_.environment.target;
        if (target.can(Capability::OwnExpressionParser)) {
            // It has a parser and built-in uniforms of its own, so only a missing name is certain.
            if (problem.kind != FaultKind::UnknownName ||
                target.loader->adds(Supply::ExpressionValue, problem.name))
                return;
            reason = fmt::format("unknown name `{}`", problem.name);
        }
        if (problem.kind == FaultKind::ZeroDivisor) {
            return diagnostics_.push_back(error(
                Rule::InvalidExpression, place,
                Message("`{}` takes the remainder of a whole number by zero, which crashes Iris",
                        source.name),
                "put the entry inside an `#if` that rules zero out"));
        }
        Diagnostic diagnostic =
            warning(Rule::InvalidExpression, place,
                    Message("{} drops `{}`: {}", target.loader->name, source.name, reason));
        if (problem.kind == FaultKind::UnknownName)
            diagnostic = explain_name(diagnostic, problem.name);
        // It works with the mod, and without it nothing has a use for it.
        if (const BuiltinUniform* builtin = find_builtin_uniform(problem.name);
            problem.kind == FaultKind::UnknownName && builtin != nullptr && builtin->mod) {
            diagnostic.severity = Severity::Note;
            diagnostic.cause = "expressions for a mod";
        }
        add_dependants(diagnostic, source.name, set);
        diagnostics_.push_back(diagnostic);
    }

    Diagnostic explain_name(Diagnostic diagnostic, const std::string& name) const {
        std::string_view biome = name;
        const Version since =
            consume(biome, "BIOME_")
                ? later_version_with_biome(to_lower(biome), pack_.environment.target.minecraft)
                : 0;
        if (since != 0) {
            diagnostic.help = fmt::format(
                "this biome came with Minecraft {}; put the entry inside `#if MC_VERSION >= {}`",
                version_text(since), since);
            return diagnostic;
        }
        if (pack_.options.find(name) != nullptr) {
            diagnostic.help = "a switch that is off has no value; put the entry inside `#ifdef`";
            return diagnostic;
        }
        if (find_builtin_uniform(name) != nullptr) return diagnostic;
        Suggestion suggestion(name);
        for (const ExpressionSource& source : sources_) suggestion.consider(source.name);
        for (const BuiltinUniform& uniform : builtin_uniforms()) suggestion.consider(uniform.name);
        for (const Symbol macro : pack_.properties_macros->names())
            suggestion.consider(macro.text());
        return with_suggestion(diagnostic, suggestion);
    }

    void add_dependants(Diagnostic& diagnostic, std::string_view name,
                        const ExpressionSet& set) const {
        // Each fault comes after the one that causes it.
        std::vector<std::string_view> lost = {name};
        for (const auto& [index, problem] : set.faults) {
            if (problem.kind == FaultKind::BrokenDependency && contains(lost, problem.name))
                lost.emplace_back(sources_[index].name);
        }
        if (lost.size() == 1) return;
        diagnostic.related.push_back(
            {fmt::format("it takes {} with it", quoted_list(std::span(lost).subspan(1))),
             by_name_.at(lost[1])->key.place(pack_.sources)});
    }

    const ShaderProperties& properties_;
    const Pack& pack_;
    Diagnostics& diagnostics_;
    std::vector<ExpressionSource> sources_;
    tsl::robin_map<std::string_view, const Property*> by_name_;
};

}  // namespace

void check_custom_uniforms(const Arrangement& configuration, Diagnostics& diagnostics) {
    UniformChecker(configuration, diagnostics).check();
}

}  // namespace shaderpack
