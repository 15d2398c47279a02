#include "compiler/package/bake/residue.h"

#include <fmt/core.h>

namespace shaderpack {
namespace {

class Specializer {
public:
    explicit Specializer(Knowledge& knowledge) : knowledge_(knowledge) {}

    Residue run(const LexedFile& file) {
        run_file(file);
        while (!open_.empty()) close_condition(file);
        return std::move(residue_);
    }

private:
    struct OpenCondition {
        std::size_t mark;
        bool is_decided;  ///< No later branch can be taken.
        bool is_active = false;
        bool saw_else = false;
        std::vector<Piece> kept;  ///< The conditions of the branches that may or may not be taken.
        std::vector<Knowledge::Facts> outcomes;
    };

    bool is_active() const { return open_.empty() || open_.back().is_active; }

    void add(Piece::Kind kind, const LexedFile& file, const Step& step, Symbol name = {}) {
        residue_.push_back(
            {kind, &file, &step,
             kind == Piece::Kind::Comment ? std::span<const Token>() : file.tokens_of(step), name});
    }

    void run_file(const LexedFile& file) {
        for (std::size_t index = 0; index < file.steps.size(); ++index) {
            const Step& step = file.steps[index];
            knowledge_.spend(step.bytes);
            if (step.is_conditional()) {
                run_conditional(file, step);
                if (!is_active() && step.branch_end != 0) index = step.branch_end - 1;
            } else if (is_active() ||
                       (step.kind == Step::Kind::Include && !step.included->balanced)) {
                run_step(file, step);
            }
        }
    }

    void run_step(const LexedFile& file, const Step& step) {
        switch (step.kind) {
            case Step::Kind::Verbatim:
            case Step::Kind::Text: return add(Piece::Kind::Text, file, step);
            case Step::Kind::Comment: return add(Piece::Kind::Comment, file, step);
            case Step::Kind::OptionValue: return add_option_value(file, step);
            case Step::Kind::Define: return define(file, step);
            case Step::Kind::Undef: return undefine(file, step);
            case Step::Kind::Include: return run_file(*step.included);
            case Step::Kind::VersionLine:
            case Step::Kind::Extension:
            case Step::Kind::Error: return add(Piece::Kind::Directive, file, step);
            default: return;
        }
    }

    void add_option_value(const LexedFile& file, const Step& step) {
        if (step.begin == step.end) return;
        add(Piece::Kind::Text, file, step);
        residue_.back().tokens = knowledge_.option_value(step.name, file.tokens_of(step));
    }

    void define(const LexedFile& file, const Step& step) {
        const Macro* frozen = knowledge_.define(*step.macro);
        if (frozen == nullptr) return;
        add(Piece::Kind::Define, file, step, frozen->name);
        residue_.back().tokens = step.macro->option == Macro::Option::Value
                                     ? frozen->body
                                     : file.tokens_of(step).subspan(1);
    }

    void undefine(const LexedFile& file, const Step& step) {
        if (step.begin == step.end || !file.tokens[step.begin].symbol.is_word()) return;
        knowledge_.set(file.tokens[step.begin].symbol, {});
        add(Piece::Kind::Undef, file, step, file.tokens[step.begin].symbol);
    }

    void run_conditional(const LexedFile& file, const Step& step) {
        if (step.opens_condition()) {
            open_.push_back({knowledge_.mark(), !is_active()});
        } else if (open_.empty() || (open_.back().saw_else && step.kind != Step::Kind::Endif)) {
            return;
        } else if (step.kind == Step::Kind::Endif) {
            return close_condition(file);
        }
        OpenCondition& open = open_.back();
        end_branch(open);
        open.saw_else = step.kind == Step::Kind::Else;
        if (!open.is_decided) start_branch(open, file, step);
    }

    void start_branch(OpenCondition& open, const LexedFile& file, const Step& step) {
        assume_none_taken(open);
        const Truth truth = knowledge_.evaluate(step, file.tokens_of(step));
        open.is_active = truth != Truth::False;
        open.is_decided = truth == Truth::True;
        if (truth == Truth::True && !open.kept.empty()) add(Piece::Kind::Else, file, step);
        if (truth != Truth::Unknown) return;
        add(open.kept.empty() ? Piece::Kind::If : Piece::Kind::Elif, file, step);
        open.kept.push_back(residue_.back());
        knowledge_.assume(step, file.tokens_of(step), true);
    }

    void assume_none_taken(const OpenCondition& open) {
        for (const Piece& earlier : open.kept)
            knowledge_.assume(*earlier.step, earlier.tokens, false);
    }

    void end_branch(OpenCondition& open) {
        if (open.is_active && !open.kept.empty())
            open.outcomes.push_back(knowledge_.rewind(open.mark));
        open.is_active = false;
    }

    void close_condition(const LexedFile& file) {
        OpenCondition& open = open_.back();
        end_branch(open);
        if (!open.kept.empty()) {
            if (!open.is_decided) {
                assume_none_taken(open);
                open.outcomes.push_back(knowledge_.rewind(open.mark));
            }
            knowledge_.merge(open.outcomes);
            residue_.push_back({Piece::Kind::Endif, &file, open.kept[0].step});
        }
        open_.pop_back();
    }

    Knowledge& knowledge_;
    std::vector<OpenCondition> open_;
    Residue residue_;
};

/// The first keeps a space before it if `is_apart`.
std::string spelled(std::span<const Token> tokens, bool is_apart = true) {
    std::string text;
    for (const Token& token : tokens) {
        if (token.space_before || (is_apart && text.empty())) text += ' ';
        text += token.symbol.text();
    }
    return text;
}

}  // namespace

Residue specialize(const LexedFile& file, Knowledge& knowledge) {
    return Specializer(knowledge).run(file);
}

std::string directive_line(const Piece& piece, const MacroOwners& owners) {
    const Step& step = *piece.step;
    switch (piece.kind) {
        case Piece::Kind::Define:
            return fmt::format("#define {}{}", piece.name.text(),
                               spelled(piece.tokens, step.macro->form == Macro::Form::Object));
        case Piece::Kind::Else: return "#else";
        case Piece::Kind::Endif: return "#endif";
        case Piece::Kind::If:
            if (step.kind == Step::Kind::If || step.kind == Step::Kind::Elif)
                return "#if" + spelled(piece.tokens);
            // An `#ifdef` would make a switch in the menu of the line that defines the name.
            if (owners.is_defined_by_pack(piece.tokens[0].symbol))
                return fmt::format("#if {}defined {}", step.kind == Step::Kind::Ifndef ? "!" : "",
                                   piece.tokens[0].symbol.text());
            [[fallthrough]];
        default: return fmt::format("#{}{}", step.name.text(), spelled(piece.tokens));
    }
}

}  // namespace shaderpack
