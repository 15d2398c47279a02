#include "compiler/preprocess/expander.h"

#include <algorithm>
#include <string>
#include <utility>

#include "compiler/preprocess/scanner.h"
#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {

/// Replaces the last token of `output` with what its text and that of `right` read as together.
void Expander::join(std::vector<Token>& output, const Token& right) {
    const Token left = output.back();
    output.pop_back();
    for (const std::uint32_t id : {left.expansion + 0U, right.expansion + 0U}) {
        if (id != 0) add_once(result_.joined_macros, result_.expansions[id - 1].macro);
    }
    const std::string text = std::string(left.symbol.text()) += right.symbol.text();
    const std::vector<Token> pieces = scan_fragment(text);
    for (const Token& piece : pieces) {
        output.push_back(&piece == pieces.data() ? left : right);
        output.back().symbol = piece.symbol;
    }
}

void Expander::expand_text(std::span<const Token> text) {
    std::vector<Token>& output = result_.tokens;
    while (!text.empty()) {
        const auto use = std::find_if(text.begin(), text.end(), [this](const Token& token) {
            return macros_.find(token.symbol) != nullptr;
        });
        output.insert(output.end(), text.begin(), use);
        if (use == text.end()) return;

        // Goes on to the first plain token after the expansion, which may join its last.
        floor_ = 0;
        push({{use, text.end()}});
        while (const auto token = take()) {
            const bool from_text = frames_.size() == 1;
            if (try_expand(*token)) continue;
            emit_joined(with_pending_space(*token));
            if (from_text && frames_.size() == 1) break;
        }
        text = frames_[0].rest;
        frames_.clear();
        pending_ = {};
    }
}

std::span<const Token> Expander::expand_condition(std::span<const Token> condition) {
    condition_.clear();
    expand_into(condition, condition_, true);
    return condition_;
}

void Expander::expand_into(std::span<const Token> input, std::vector<Token>& output,
                           bool is_condition) {
    const std::size_t outer_floor = std::exchange(floor_, frames_.size());
    const Token outer_pending = std::exchange(pending_, {});
    push({input});
    while (const auto token = take()) {
        if (is_condition && token->symbol == "defined"_k) {
            output.push_back(read_defined(*token));
        } else if (!try_expand(*token)) {
            output.push_back(with_pending_space(*token));
        }
    }
    frames_.pop_back();
    floor_ = outer_floor;
    pending_ = outer_pending;
}

// A finished body stays on the stack until something reads past it, which is what keeps a macro
// from expanding its own name.
const Token* Expander::peek() {
    while (frames_.back().rest.empty()) {
        if (frames_.size() == floor_ + 1) return nullptr;
        frames_.pop_back();
    }
    return frames_.back().rest.data();
}

std::optional<Token> Expander::take() {
    const Token* next = peek();
    if (next == nullptr) return std::nullopt;
    Token token = *next;
    Frame& frame = frames_.back();
    frame.rest = frame.rest.subspan(1);
    if (frame.expansion != 0) token.expansion = frame.expansion;
    return token;
}

bool Expander::try_expand(const Token& name) {
    const Macro* macro = macros_.find(name.symbol);
    if (macro == nullptr) return false;
    for (const Frame& frame : frames_) {
        if (frame.macro == macro) return false;
    }
    std::vector<Argument> arguments;
    if (macro->form != Macro::Form::Object && !read_arguments(name, *macro, arguments))
        return false;

    result_.expansions.push_back({name.symbol, name.location, name.expansion});
    const auto expansion = static_cast<std::uint32_t>(result_.expansions.size());
    Frame frame{macro->body, macro, expansion};
    if (name.symbol == "__COUNTER__"_k && !macro->location) {
        frame.rest = frame.storage = scan_fragment(std::to_string(counter_++));
    } else if (macro->form != Macro::Form::Object || macro->pastes) {
        frame.rest = frame.storage = substitute(*macro, arguments, expansion);
        frame.expansion = 0;
    }
    spend(name.symbol.text().size() + frame.rest.size() * 2);
    push(std::move(frame));
    pending_ = with_pending_space(name);
    return true;
}

bool Expander::read_arguments(const Token& name, const Macro& macro,
                              std::vector<Argument>& arguments) {
    if (peek() == nullptr || peek()->symbol != "("_k) return false;
    take();
    const std::size_t wanted = macro.parameters.size();
    const bool is_variadic = macro.form == Macro::Form::Variadic;
    arguments.emplace_back();
    for (int depth = 0;;) {
        std::optional<Token> token = take();
        if (!token) {
            result_.oddities.push_back({Oddity::Kind::UnclosedArguments, name});
            return false;
        }
        if (depth == 0 && token->symbol == ")"_k) break;
        if (depth == 0 && token->symbol == ","_k && !(is_variadic && arguments.size() == wanted)) {
            arguments.emplace_back();
            continue;
        }
        depth += (token->symbol == "("_k ? 1 : 0) - (token->symbol == ")"_k ? 1 : 0);
        if (depth > static_cast<int>(limits::nesting))
            throw Failure("{}: brackets are nested past the limit of 500", stage_.path());
        spend(1);
        token->starts_line = false;
        if (arguments.back().empty()) token->space_before = false;
        arguments.back().push_back(*token);
    }
    if (wanted == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
    if (is_variadic && arguments.size() + 1 == wanted) arguments.emplace_back();
    if (arguments.size() == wanted) return true;
    // Iris keeps the name and drops the brackets with all that is in them.
    result_.oddities.push_back({Oddity::Kind::WrongArgumentCount, name});
    return false;
}

std::vector<Token> Expander::substitute(const Macro& macro, const std::vector<Argument>& arguments,
                                        std::uint32_t expansion) {
    std::vector<Argument> expanded(arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i)
        expand_into(arguments[i], expanded[i], false);

    std::vector<Token> output;
    const std::vector<Token>& body = macro.body;
    const auto is_paste = [&](std::size_t at) {
        return at < body.size() && body[at].symbol == "##"_k;
    };
    std::size_t operand_start = 0;
    for (std::size_t at = 0; at < body.size(); ++at) {
        if (is_paste(at)) continue;
        const bool follows_paste = is_paste(at - 1);
        Token own = body[at];
        own.expansion = expansion;
        std::span<const Token> piece(&own, 1);
        const auto parameter =
            std::find(macro.parameters.begin(), macro.parameters.end(), own.symbol);
        if (parameter != macro.parameters.end()) {
            const bool raw = follows_paste || is_paste(at + 1);
            piece = (raw ? arguments : expanded)[parameter - macro.parameters.begin()];
            spend(piece.size() * 2);
        }
        if (!follows_paste) operand_start = output.size();
        if (piece.empty()) {
            const bool drops_comma = follows_paste && macro.form == Macro::Form::Variadic &&
                                     !output.empty() && output.back().symbol == ","_k;
            if (drops_comma) output.pop_back();
            continue;
        }
        if (follows_paste && output.size() > operand_start) {
            join(output, piece[0]);
            spend(output.back().symbol.text().size());
        } else {
            output.push_back(piece[0]);
            output.back().space_before = own.space_before;
        }
        output.insert(output.end(), piece.begin() + 1, piece.end());
    }
    return output;
}

Token Expander::read_defined(const Token& keyword) {
    std::optional<Token> name = take();
    const bool bracketed = name && name->symbol == "("_k;
    if (bracketed) name = take();
    bool well_formed = name && name->symbol.is_word();
    Token value = keyword;
    value.symbol = well_formed && macros_.find(name->symbol) != nullptr ? "1"_sym : "0"_sym;
    if (bracketed) {
        const bool closed = peek() != nullptr && peek()->symbol == ")"_k;
        if (closed) take();
        well_formed &= closed;
    }
    if (!well_formed) result_.oddities.push_back({Oddity::Kind::BadOperand, keyword});
    return value;
}

Token Expander::with_pending_space(Token token) {
    token.space_before |= pending_.space_before;
    token.starts_line |= pending_.starts_line;
    pending_ = {};
    return token;
}

void Expander::emit_joined(const Token& token) {
    std::vector<Token>& output = result_.tokens;
    const bool touches = !token.space_before && !output.empty() &&
                         token.symbol.kind() != SymbolKind::Other &&
                         output.back().symbol.kind() != SymbolKind::Other;
    if (touches && could_join(output.back().symbol, token.symbol)) return join(output, token);
    output.push_back(token);
}

void Expander::push(Frame frame) {
    if (frames_.size() > limits::nesting) {
        throw Failure("{}: macros are nested past the limit of 500", stage_.path());
    }
    frames_.push_back(std::move(frame));
}

void Expander::spend(std::size_t bytes) {
    bytes_spent_ += bytes;
    if (bytes_spent_ > limits::stage_bytes) {
        throw Failure("{} is over the limit of 64 MiB for one stage after includes and macros",
                      stage_.path());
    }
}

}  // namespace shaderpack
