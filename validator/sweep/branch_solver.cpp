#include "validator/sweep/branch_solver.h"

#include <map>

#include "compiler/preprocess/condition.h"
#include "compiler/preprocess/expander.h"
#include "compiler/source/text.h"
#include "validator/sweep/logic.h"
#include "validator/sweep/option_encoding.h"

namespace shaderpack {
namespace {

using Function = DecisionDiagrams::Function;
constexpr Function never = DecisionDiagrams::never;
constexpr Function always = DecisionDiagrams::always;

/// Far above what real packs need.
constexpr std::size_t most_nodes = 4'000'000;
constexpr std::size_t most_work = 20'000'000;
struct TooEntangled {};

class Solver {
public:
    Solver(const LexedFile& file, const std::shared_ptr<const Predefined>& predefined,
           const OptionSpace& space, const Settings& start)
        : file_(file), predefined_(*predefined), space_(space), encoding_(diagrams_, space, start) {
        table_.reset(predefined, {});
    }

    BranchSolutions solve() {
        BranchSolutions result;
        try {
            walk(file_);
        } catch (const TooEntangled&) {
            result.is_complete = false;
        }
        for (const Branch& branch : order_)
            result.solutions.push_back({branch, encoding_.solve(reached_[branch])});
        return result;
    }

    // For `fold_condition`.
    static Symbol symbol(const Token& token) { return token.symbol; }
    Function either(Function a, Function b) { return diagrams_.either(a, b); }
    Function both(Function a, Function b) { return diagrams_.both(a, b); }
    Function negated(Function a) { return diagrams_.negated(a); }

    Function atom(std::span<const Token> tokens) {
        std::vector<Symbol> names;
        Hash key = 0;
        for (const Token& token : tokens) key = combine(key, token.symbol.id());
        add_names(tokens, names);
        for (std::size_t next = 0; next < names.size(); ++next) {
            for (const Definition& each : definitions_of(names[next])) {
                key =
                    combine(combine(key, each.when), reinterpret_cast<std::uintptr_t>(each.macro));
                if (each.macro != nullptr)
                    for_each_meaning(*each.macro, [&](const Macro& meaning, Function) {
                        add_names(meaning.body, names);
                    });
            }
        }
        if (const auto known = atoms_.find(key); known != atoms_.end()) return known->second;
        names.clear();
        add_names(tokens, names);
        const Function result = try_definitions(tokens, names, 0, always);
        return atoms_[key] = result;
    }

private:
    /// A name's definitions exclude each other and cover every setting. A null macro is
    /// "undefined".
    struct Definition {
        Function when;
        const Macro* macro;
    };

    struct Chain {
        Function outer;
        Function undecided;  ///< Inside `outer`, with no branch taken so far.
        const Step* last;
    };

    static void add_names(std::span<const Token> tokens, std::vector<Symbol>& names) {
        for (const Token& token : tokens) {
            if (token.symbol.is_word()) add_once(names, token.symbol);
        }
    }

    template <typename Visit>
    void for_each_meaning(const Macro& macro, Visit visit) {
        if (macro.option != Macro::Option::Value) return visit(macro, always);
        const std::uint32_t option = *space_.find(macro.name);
        const std::vector<Function>& cases = encoding_.cases(option);
        for (std::size_t value = 0; value < cases.size(); ++value)
            visit(*space_.axes()[option].values[value].macro, cases[value]);
    }

    /// Tries each definition of each name that the atom needs, with the real preprocessor at the
    /// leaves.
    Function try_definitions(std::span<const Token> tokens, const std::vector<Symbol>& names,
                             std::size_t next, Function when) {
        spend();
        if (when == never) return never;
        if (next == names.size()) {
            Preprocessed scratch;
            Expander expander(table_, scratch, *file_.source);
            return evaluate_condition(expander.expand_condition(tokens), {}, file_.source->path(),
                                      scratch.oddities)
                       ? when
                       : never;
        }
        Function result = never;
        for (const Definition& each : std::vector(definitions_of(names[next]))) {
            if (each.macro == nullptr) {
                table_.undefine(names[next]);
                result =
                    either(result, try_definitions(tokens, names, next + 1, both(when, each.when)));
                continue;
            }
            for_each_meaning(*each.macro, [&](const Macro& meaning, Function has_it) {
                Macro& plain = leaves_[names[next]] = meaning;
                plain.option = Macro::Option::None;
                table_.define(plain);
                std::vector<Symbol> needed = names;
                add_names(meaning.body, needed);
                result = either(result, try_definitions(tokens, needed, next + 1,
                                                        both(when, both(each.when, has_it))));
            });
        }
        return result;
    }

    const std::vector<Definition>& definitions_of(Symbol name) {
        if (definitions_.get(name).empty()) {
            definitions_[name] = {{always, nullptr}};
            if (const Macro* macro = predefined_.find(name)) define(name, macro, always);
        }
        return definitions_.get(name);
    }

    Function when_switched_on(const Macro& macro) {
        const std::uint32_t option = *space_.find(macro.name);
        const std::vector<Function>& cases = encoding_.cases(option);
        Function on = never;
        for (std::size_t value = 0; value < cases.size(); ++value) {
            const Symbol text = space_.axes()[option].values[value].value;
            const bool is_on = value > 0 && (text == "true"_k || text == "false"_k)
                                   ? text == "true"_k
                                   : macro.option == Macro::Option::SwitchOn;
            if (is_on) on = either(on, cases[value]);
        }
        return on;
    }

    void define(Symbol name, const Macro* macro, Function when) {
        const bool is_switch = macro != nullptr && (macro->option == Macro::Option::SwitchOn ||
                                                    macro->option == Macro::Option::SwitchOff);
        if (is_switch) when = both(when, when_switched_on(*macro));
        std::vector<Definition> updated = {{when, macro}};
        for (const Definition& each : definitions_of(name)) {
            if (each.macro == macro) {
                updated[0].when = either(when, each.when);
            } else if (const Function rest = diagrams_.without(each.when, when); rest != never) {
                updated.push_back({rest, each.macro});
            }
        }
        definitions_[name] = std::move(updated);
    }

    void walk(const LexedFile& file) {
        for (std::size_t index = 0; index < file.steps.size(); ++index) {
            spend();
            const Step& step = file.steps[index];
            const std::span<const Token> tokens =
                step.kind == Step::Kind::Comment ? std::span<const Token>() : file.tokens_of(step);
            if (step.is_conditional()) {
                branch(step, tokens);
                if (here_ == never && step.branch_end != 0) index = step.branch_end - 1;
            } else if (step.kind == Step::Kind::Include &&
                       (here_ != never || !step.included->balanced)) {
                walk(*step.included);
            } else if (step.kind == Step::Kind::Define && here_ != never) {
                define(step.macro->name, step.macro, here_);
            } else if (step.kind == Step::Kind::Undef && here_ != never && !tokens.empty()) {
                define(tokens[0].symbol, nullptr, here_);
            }
        }
    }

    void branch(const Step& step, std::span<const Token> tokens) {
        if (step.opens_condition()) chains_.push_back({here_, here_, &step});
        if (chains_.empty()) return;
        Chain& chain = chains_.back();
        if (step.kind == Step::Kind::Endif) {
            reach({chain.last, false}, chain.undecided);
            here_ = chain.outer;
            return chains_.pop_back();
        }
        here_ = chain.undecided == never ? never : both(chain.undecided, holds(step, tokens));
        chain.undecided = diagrams_.without(chain.undecided, here_);
        chain.last = &step;
        reach({&step, true}, here_);
    }

    Function holds(const Step& step, std::span<const Token> tokens) {
        if (step.kind == Step::Kind::If || step.kind == Step::Kind::Elif)
            return fold_condition(tokens, *this);
        if (step.kind == Step::Kind::Else || tokens.empty()) return always;
        Function undefined = never;
        for (const Definition& each : definitions_of(tokens[0].symbol)) {
            if (each.macro == nullptr) undefined = each.when;
        }
        return step.kind == Step::Kind::Ifndef ? undefined : negated(undefined);
    }

    void reach(Branch branch, Function when) {
        if (when == never) return;
        const auto [known, is_new] = reached_.try_emplace(branch, when);
        if (is_new) order_.push_back(branch);
        known->second = either(known->second, when);
    }

    void spend() {
        if (++work_ > most_work || diagrams_.size() > most_nodes) throw TooEntangled();
    }

    const LexedFile& file_;
    const Predefined& predefined_;
    const OptionSpace& space_;
    DecisionDiagrams diagrams_;
    OptionEncoding encoding_;
    SymbolMap<std::vector<Definition>> definitions_;
    tsl::robin_map<Hash, Function> atoms_;
    MacroTable table_;
    std::map<Symbol, Macro> leaves_;  ///< The definitions that `table_` points at.
    std::vector<Chain> chains_;
    Function here_ = always;
    std::map<Branch, Function> reached_;
    std::vector<Branch> order_;
    std::size_t work_ = 0;
};

}  // namespace

BranchSolutions solve_branches(const LexedFile& file,
                               const std::shared_ptr<const Predefined>& predefined,
                               const OptionSpace& space, const Settings& start) {
    return Solver(file, predefined, space, start).solve();
}

}  // namespace shaderpack
