#include "compiler/preprocess/preprocessor.h"

#include <algorithm>
#include <utility>

#include "compiler/preprocess/condition.h"
#include "compiler/preprocess/expander.h"
#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Kind = Step::Kind;

std::vector<Symbol> distinct(std::span<const Symbol> symbols) {
    thread_local SymbolMap<bool> scratch;
    SymbolMap<bool>& seen = scratch;
    seen.clear();
    for (const Symbol symbol : symbols) seen[symbol] = true;
    std::vector<Symbol> sorted = seen.keys();
    std::sort(sorted.begin(), sorted.end());
    return sorted;
}

class Run {
public:
    Run(const PreprocessInput& input, MacroTable& macros, std::vector<Token> buffer)
        : input_(input),
          macros_(macros),
          result_{std::move(buffer)},
          expander_(macros, result_, *input.file.source) {}

    Preprocessed finish() {
        run_file(input_.file);
        for (const OpenCondition& open : open_) note(Oddity::Kind::UnclosedCondition, *open.opener);
        result_.options = distinct(macros_.options_read());
        return std::move(result_);
    }

private:
    struct OpenCondition {
        const Step* opener;
        bool active = false;
        bool decided = false;  ///< No later branch can be taken.
        bool saw_else = false;
    };

    bool is_active() const { return open_.empty() || open_.back().active; }
    std::uint32_t token_count() const { return static_cast<std::uint32_t>(result_.tokens.size()); }

    void note(Oddity::Kind kind, const Step& step) {
        result_.oddities.push_back({kind, {step.name, step.location}});
    }

    void run_file(const LexedFile& file) {
        if (file.stray_byte_order_mark && is_active()) {
            result_.oddities.push_back({Oddity::Kind::ByteOrderMark, {{}, file.source->start()}});
        }
        // Skipped branches are free: real packs include guarded files many thousands of times.
        std::size_t bytes = 0;
        for (std::size_t index = 0; index < file.steps.size(); ++index) {
            const Step& step = file.steps[index];
            bytes += step.bytes;
            if (step.is_conditional()) {
                run_conditional(file, step);
                if (!is_active() && step.branch_end != 0) index = step.branch_end - 1;
            } else if (is_active()) {
                run_step(file, step);
            } else if (step.kind == Kind::Include && !step.included->balanced) {
                include(step);
            }
        }
        expander_.spend(bytes);
    }

    void include(const Step& line) {
        const std::uint32_t first = token_count();
        run_file(*line.included);
        result_.inclusions.push_back({&line, first, token_count()});
    }

    void run_step(const LexedFile& file, const Step& step) {
        switch (step.kind) {
            case Kind::Text: return expander_.expand_text(file.tokens_of(step));
            case Kind::Verbatim:
                for (const Token& token : file.tokens_of(step)) result_.tokens.push_back(token);
                return;
            case Kind::Define: return macros_.define(*step.macro);
            case Kind::Include: return include(step);
            case Kind::OptionValue: return option_value(file.tokens_of(step), step);
            case Kind::Undef:
                if (const Symbol name = named_macro(file, step)) macros_.undefine(name);
                return;
            case Kind::Comment: return result_.comments.push_back({&file, &step, token_count()});
            case Kind::VersionLine:
            case Kind::Extension: return result_.header.push_back({&file, &step, token_count()});
            case Kind::Error: return note(Oddity::Kind::ErrorDirective, step);
            case Kind::Malformed: return note(Oddity::Kind::MalformedDirective, step);
            default: return;
        }
    }

    /// Its tokens count as an expansion of the option, like those of one that is a macro.
    void option_value(std::span<const Token> written, const Step& step) {
        const Setting* setting = macros_.read_option(step.name);
        if (written.empty()) return;
        const std::size_t first = result_.tokens.size();
        expander_.expand_text(setting != nullptr ? setting->macro->body : written);
        result_.expansions.push_back({step.name, step.location, 0});
        for (Token& token : std::span(result_.tokens).subspan(first)) {
            if (token.expansion == 0) token.expansion = result_.expansions.size();
        }
        if (first < result_.tokens.size()) result_.tokens[first].space_before = true;
    }

    void run_conditional(const LexedFile& file, const Step& step) {
        if (step.opens_condition()) {
            if (open_.size() == limits::nesting) {
                throw Failure("{}: conditions are nested past the limit of 500",
                              file.source->path());
            }
            open_.push_back({.opener = &step, .decided = !is_active()});
        } else if (open_.empty() || (open_.back().saw_else && step.kind != Kind::Endif)) {
            return note(Oddity::Kind::StrayDirective, step);
        } else if (step.kind == Kind::Endif) {
            return open_.pop_back();
        }
        OpenCondition& open = open_.back();
        open.saw_else = step.kind == Kind::Else;
        open.active = !open.decided && decide(file, step);
        open.decided |= open.active;
    }

    bool decide(const LexedFile& file, const Step& step) {
        const std::size_t reads = macros_.options_read().size();
        const std::size_t expansions = result_.expansions.size();
        const std::size_t oddities = result_.oddities.size();
        std::span<const Token> tokens;
        bool taken = true;
        if (step.kind == Kind::Ifdef || step.kind == Kind::Ifndef) {
            const Symbol name = named_macro(file, step);
            taken = !name || (macros_.find(name) != nullptr) == (step.kind == Kind::Ifdef);
        } else if (step.kind != Kind::Else) {
            tokens = expander_.expand_condition(file.tokens_of(step));
            taken =
                evaluate_condition(tokens, step.location, file.source->path(), result_.oddities);
        }
        if (input_.record_conditions)
            record(step, taken, macros_.options_read().subspan(reads), tokens);
        // Only an oddity can still point at the condition's expansions.
        if (result_.oddities.size() == oddities) result_.expansions.resize(expansions);
        return taken;
    }

    void record(const Step& step, bool taken, std::span<const Symbol> options,
                std::span<const Token> tokens) {
        Condition& condition = result_.conditions.emplace_back(Condition{&step, taken});
        if (options.empty()) return;
        for (const Symbol option : options) add_once(condition.options, option);
        condition.operands.reserve(tokens.size());
        for (const Token& token : tokens) {
            const Symbol macro =
                token.expansion != 0 ? result_.expansions[token.expansion - 1].macro : Symbol();
            condition.operands.push_back(
                {token.symbol, contains(condition.options, macro) ? macro : Symbol()});
        }
    }

    /// The name after `#ifdef`, `#ifndef` or `#undef`.
    Symbol named_macro(const LexedFile& file, const Step& step) {
        const std::span<const Token> tokens = file.tokens_of(step);
        if (tokens.empty() || !tokens[0].symbol.is_word()) {
            note(Oddity::Kind::MalformedDirective, step);
            return {};
        }
        if (tokens.size() > 1) result_.oddities.push_back({Oddity::Kind::ExtraTokens, tokens[1]});
        return tokens[0].symbol;
    }

    const PreprocessInput& input_;
    MacroTable& macros_;
    Preprocessed result_;
    Expander expander_;
    std::vector<OpenCondition> open_;
};

}  // namespace

Preprocessed Preprocessor::run(const PreprocessInput& input) {
    macros_.reset(input.predefined, input.settings);
    token_buffer_.clear();
    Preprocessed result = Run(input, macros_, std::move(token_buffer_)).finish();
    // Growing a new list for each stage would touch three times the memory.
    token_buffer_ = std::exchange(result.tokens, std::vector(result.tokens));
    return result;
}

}  // namespace shaderpack
