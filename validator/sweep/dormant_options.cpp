#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/pack/option_names.h"
#include "validator/sweep/plan_sweep.h"

namespace shaderpack {
namespace {

/// The switch that a condition tests alone, if it is on by default.
Symbol switch_tested(const Pack& pack, std::span<const Token> condition) {
    Symbol name;
    for (const Token& token : condition) {
        if (token.symbol == "defined"_k || !token.symbol.is_word()) continue;
        if (name) return {};
        name = token.symbol;
    }
    const Option* option = name ? pack.options.find(name.text()) : nullptr;
    return option != nullptr && option->is_boolean && option->default_value == "true" ? name
                                                                                      : Symbol();
}

/// For each name in a branch that such a switch leaves out: the switch.
SymbolMap<Symbol> find_overrides(const Pack& pack) {
    struct Open {
        Symbol tested;
        bool needs_it_off;
    };
    SymbolMap<Symbol> overrides;
    for (const GraphFile& file : pack.graph.files()) {
        if (!file.lexed) continue;
        std::vector<Open> open;
        for (const Step& step : file.lexed->steps) {
            if (step.kind == Step::Kind::Comment) continue;
            const std::span<const Token> tokens =
                step.macro != nullptr ? step.macro->body : file.lexed->tokens_of(step);
            if (step.is_conditional() && !step.opens_condition() && !open.empty()) {
                open.back() = open.back().needs_it_off && step.kind != Step::Kind::Elif
                                  ? Open{}
                                  : Open{open.back().tested, true};
                if (step.kind == Step::Kind::Endif) open.pop_back();
            }
            const auto closed = std::ranges::find_if(
                open, [](const Open& each) { return each.tested && each.needs_it_off; });
            for (const Token& token : closed != open.end() ? tokens : tokens.first(0))
                overrides[token.symbol] = closed->tested;
            if (step.opens_condition())
                open.push_back({switch_tested(pack, tokens),
                                step.kind == Step::Kind::Ifndef ||
                                    (!tokens.empty() && tokens[0].symbol == "!"_k)});
        }
    }
    return overrides;
}

}  // namespace

void note_dormant_options(const std::deque<PlanSweep>& sweeps, Findings& findings) {
    const Plan& plan = sweeps.front().plan;
    const Pack& pack = *plan.pack;
    if (!sweeps.front().start.empty() ||
        plan.dimensions.size() < pack.dimensions.dimensions.size() ||
        std::ranges::any_of(pack.graph.files(), &GraphFile::incomplete))
        return;
    const SymbolMap<Symbol> overrides = find_overrides(pack);
    std::map<std::string_view, std::vector<const Option*>> by_switch;
    for (const Option* option : adjustable_options(pack)) {
        const Symbol name = option->name;
        const bool is_live = std::ranges::any_of(sweeps, [&](const PlanSweep& sweep) {
            return sweep.start.empty() && sweep.read_at_start.contains(name);
        });
        if (!is_live && pack.read_names().in_code(name) &&
            !pack.read_names().in_properties(name.text()))
            by_switch[overrides.get(name).text()].push_back(option);
    }
    for (const auto& [overriding, options] : by_switch) {
        const char* verb = options.size() == 1 ? "does" : "do";
        const Message message =
            overriding.empty()
                ? Message("{} {} nothing at the default settings", quoted_options(options), verb)
                : Message("{} {} nothing while `{}` is on, as it is by default",
                          quoted_options(options), verb, overriding);
        findings.add(about_options(pack, options,
                                   note(Rule::DormantOption, {}, message,
                                        "an option's `.comment` label can tell players what else "
                                        "it needs")),
                     {&plan});
    }
}

}  // namespace shaderpack
