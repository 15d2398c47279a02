#include "validator/budgets.h"

#include <algorithm>

#include "compiler/backend/glslang.h"
#include "compiler/cost/estimator.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "compiler/spirv/tools.h"
#include "validator/budgets_file.h"
#include "validator/findings.h"
#include "validator/report/cost_words.h"

namespace shaderpack {
namespace {

bool is_over(double amount, const std::optional<Limit>& limit, double unit = 1) {
    return limit && amount > limit->most * unit;
}

bool is_over(const FrameCost& frame, const Budget& budget) {
    return is_over(frame.estimate().milliseconds(), budget.estimate_ms) ||
           is_over(frame.memory(), budget.memory_mib, 1 << 20) ||
           is_over(frame.shadow_texels, budget.shadow_texels);
}

bool is_over(const PassCost& pass, const Budget& budget) {
    return is_over(std::ssize(pass.samplers), budget.samplers) ||
           is_over(pass.counts.fetches, budget.fetches);
}

/// Whether a program still calls a function after optimisation.
bool still_calls(const BatchProgram& program, const std::string& function, Memo& memo) {
    const Symbol name = Symbol::intern(function);
    return std::any_of(program.stages.begin(), program.stages.end(), [&](const BatchStage* stage) {
        if (!contains(stage->outline.functions, name)) return false;
        const LastingKey key = LastingKey::of("calls", function, stage->key);
        if (const std::string* known = memo.find(key)) return *known == "yes";
        // In a stage that SPIR-V cannot express, being called is all that can be known.
        GeneratedSpirv generated = generate_spirv(stage->text, stage->stage);
        const bool calls = !generated.errors.empty() ||
                           survives_optimization(std::move(generated.words), function);
        memo.add(key, calls ? "yes" : "no");
        return calls;
    });
}

/// A misspelt name would be absent from everything, and so prove nothing.
void require_named(const Pack& pack, const FunctionBudget& function) {
    const Symbol name = Symbol::intern(function.name);
    const auto for_each_call = [&](const auto& visit) {
        for (const GraphFile& file : pack.graph.files()) {
            for (std::size_t i = 1; file.lexed && i < file.lexed->tokens.size(); ++i) {
                if (file.lexed->tokens[i].symbol == "("_k) visit(file.lexed->tokens[i - 1].symbol);
            }
        }
    };
    bool is_named = false;
    for_each_call([&](Symbol called) { is_named |= called == name; });
    if (is_named) return;
    Suggestion guess(function.name);
    for_each_call([&](Symbol called) { guess.consider(called.text()); });
    throw Failure("{}:{}: the pack has no function `{}`{}{}", project_file, function.place.line,
                  function.name, guess.best().empty() ? "" : "; ", guess.question());
}

class BudgetCheck {
public:
    BudgetCheck(const Plan& plan, std::span<const Setup* const> setups, unsigned threads,
                Memo& memo)
        : plan_(plan), batch_(setups, threads), estimator_(threads, memo), memo_(memo) {}

    void check(const Setup& setup, const Budget& budget) {
        for (const Dimension& dimension : plan_.dimensions) check_limits(setup, dimension, budget);
        for (const FunctionBudget& function : budget.compiled_out) check_absent(setup, function);
        for (const FunctionBudget& function : budget.compiled_in) check_present(setup, function);
    }

    std::vector<Finding> finish() const { return findings_.finish(); }

private:
    /// A budget is a promise about a profile. A player's own settings may cost what they like.
    void report(Diagnostic diagnostic, Sighting where) {
        where.source = Source::Budget;
        if (where.setup->profile.empty() && !plan_.chosen.empty())
            diagnostic.severity = Severity::Note;
        findings_.add(diagnostic, where);
    }

    /// The trees give upper bounds, so only what they leave in doubt is compiled.
    FrameCost price(const Setup& setup, const Dimension& dimension, const Budget& budget) {
        Estimator* estimator = budget.estimate_ms ? &estimator_ : nullptr;
        FrameCost bound = price_frame(batch_, setup, dimension, budget.screen, estimator);
        std::vector<const BatchProgram*> doubtful;
        for (const BatchProgram& program : batch_.frame(setup, dimension.folder)) {
            const auto is_doubtful = [&](const PassCost& pass) {
                return pass.program == program.use.program && is_over(pass, budget);
            };
            if (is_over(bound, budget) ||
                std::any_of(bound.passes.begin(), bound.passes.end(), is_doubtful))
                doubtful.push_back(&program);
        }
        if (doubtful.empty()) return bound;
        batch_.compile_optimized(doubtful, memo_);
        return price_frame(batch_, setup, dimension, budget.screen, estimator);
    }

    void check_limits(const Setup& setup, const Dimension& dimension, const Budget& budget) {
        const FrameCost frame = price(setup, dimension, budget);
        const auto over = [&](const Limit& limit, const Message& fact,
                              const Program* program = nullptr) {
            report(
                error(Rule::OverBudget, limit.place, Message("{}, which is over the budget", fact),
                      fmt::format("`shaderpack cost --profile {}` shows where it goes",
                                  setup.label())),
                {&plan_, &setup, &dimension.folder, program});
        };
        if (const double time = frame.estimate().milliseconds();
            is_over(time, budget.estimate_ms)) {
            over(*budget.estimate_ms,
                 Message("{} is estimated at {} at {}x{}", title_of(frame), in_milliseconds(time),
                         budget.screen.width, budget.screen.height));
        }
        if (is_over(frame.memory(), budget.memory_mib, 1 << 20)) {
            over(*budget.memory_mib,
                 Message("{} takes {} of video memory at {}x{}", title_of(frame),
                         mebibytes(frame.memory()), budget.screen.width, budget.screen.height));
        }
        if (is_over(frame.shadow_texels, budget.shadow_texels))
            over(*budget.shadow_texels, Message("{} has {} shadow texels", title_of(frame),
                                                with_commas(frame.shadow_texels)));
        const auto over_in_passes = [&](const std::optional<Limit>& limit, const char* noun,
                                        auto amount) {
            const auto worst = std::max_element(
                frame.passes.begin(), frame.passes.end(),
                [&](const PassCost& a, const PassCost& b) { return amount(a) < amount(b); });
            for (const PassCost& pass : frame.passes) {
                if (is_over(amount(pass), limit))
                    over(*limit,
                         Message("{} has {}{} {}", worst->name, worst->is_exact ? "" : "up to ",
                                 amount(*worst), noun),
                         pass.program);
            }
        };
        over_in_passes(budget.samplers, "live samplers",
                       [](const PassCost& pass) { return std::ssize(pass.samplers); });
        over_in_passes(budget.fetches, "texture fetches",
                       [](const PassCost& pass) { return pass.counts.fetches; });
    }

    void check_absent(const Setup& setup, const FunctionBudget& function) {
        for (const BatchProgram& program : batch_.programs()) {
            const ProgramUse& use = program.use;
            if (use.setup != &setup || !still_calls(program, function.name, memo_)) continue;
            report(error(Rule::FunctionBudget, function.place,
                         Message("`{}` must be compiled out, but {} still calls it", function.name,
                                 use.program->name)),
                   {&plan_, &setup, use.folder, use.program});
        }
    }

    /// This is about the profile itself in any dimension, whatever else was selected.
    void check_present(const Setup& setup, const FunctionBudget& function) {
        const Plan changed = plan_for(setup, function);
        const SpirvBatch batch(distinct_setups(changed), batch_.threads());
        std::multimap<std::uint64_t, const BatchProgram*> smallest_first;
        for (const BatchProgram& program : batch.programs()) {
            if (!program.stages.empty())
                smallest_first.emplace(program.stages.back()->outline.tokens, &program);
        }
        for (const auto& [tokens, program] : smallest_first) {
            if (still_calls(*program, function.name, memo_)) return;
        }
        report(error(Rule::FunctionBudget, function.place,
                     Message("`{}` must be compiled in{}{}, but no program calls it", function.name,
                             function.assignments.empty() ? "" : " with ",
                             join(function.assignments, " "))),
               {&plan_, &setup});
    }

    Plan plan_for(const Setup& setup, const FunctionBudget& function) const {
        try {
            return make_plan(*plan_.pack,
                             {.profiles = {setup.label()}, .assignments = function.assignments});
        } catch (const Failure& problem) {
            throw Failure("{}:{}: {}", project_file, function.place.line, problem.what());
        }
    }

    const Plan& plan_;
    SpirvBatch batch_;
    Estimator estimator_;
    Memo& memo_;
    Findings findings_;
};

}  // namespace

void check_budgets(const Plan& plan, unsigned threads, Memo& memo, Report& report) {
    const std::map<std::string, Budget> budgets = read_budgets(*plan.pack);
    if (budgets.empty() || plan.pack->unsupported) return;
    std::vector<const Setup*> setups;
    for (const Setup& setup : plan.setups) {
        setups.push_back(&setup);
        const Budget& budget = budgets.at(setup.label());
        for (const FunctionBudget& function : budget.compiled_out)
            require_named(*plan.pack, function);
        for (const FunctionBudget& function : budget.compiled_in)
            require_named(*plan.pack, function);
    }
    BudgetCheck check(plan, setups, threads, memo);
    for (const Setup* setup : setups) check.check(*setup, budgets.at(setup->label()));
    for (Finding& finding : check.finish()) report.findings.push_back(std::move(finding));
    std::stable_sort(report.findings.begin(), report.findings.end(),
                     [](const Finding& a, const Finding& b) { return a.severity < b.severity; });
}

}  // namespace shaderpack
