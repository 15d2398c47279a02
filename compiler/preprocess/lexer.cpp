#include "compiler/preprocess/lexer.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "compiler/preprocess/id_runs.h"
#include "compiler/preprocess/macro_definition.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Kind = Step::Kind;

constexpr std::pair<std::string_view, Kind> directives[] = {
    {"define", Kind::Define},    {"if", Kind::If},        {"ifdef", Kind::Ifdef},
    {"endif", Kind::Endif},      {"else", Kind::Else},    {"elif", Kind::Elif},
    {"ifndef", Kind::Ifndef},    {"undef", Kind::Undef},  {"error", Kind::Error},
    {"pragma", Kind::Dropped},   {"line", Kind::Dropped}, {"warning", Kind::Dropped},
    {"include", Kind::Malformed}};

Kind directive_kind(const Token& name) {
    // The loader finds these two by their text, so a blank after the `#` hides them.
    if (!name.space_before && name.symbol == "version"_sym) return Kind::VersionLine;
    if (!name.space_before && name.symbol == "extension"_sym) return Kind::Extension;
    const std::string_view spelling = name.symbol.text();
    for (const auto& [text, kind] : directives) {
        if (spelling == text) return kind;
    }
    return Kind::Malformed;
}

bool is_read_by_loader(std::string_view comment) {
    return has_text(comment, "DRAWBUFFERS:") || has_text(comment, "RENDERTARGETS:") ||
           (!comment.starts_with("//") && has_text(comment, "const"));
}

bool is_menu_entry(std::string_view line) {
    return line.starts_with("screen") || line.starts_with("sliders") ||
           line.starts_with("profile.");
}

/// A line as the preprocessor sees it, which may be put together from pieces of the file.
class Line {
public:
    Line(const SourceFile& source, std::string_view text)
        : text_(text), start_(source.location_of(text)) {}
    Line(const Line&) = delete;

    /// Replaces the text with these pieces, less every `dropped` character.
    void assemble(const SourceFile& source, std::span<const std::string_view> pieces,
                  char dropped) {
        for (const std::string_view piece : pieces) {
            for (std::size_t i = 0; i < piece.size(); ++i) {
                if (piece[i] == dropped) continue;
                assembled_ += piece[i];
                locations_.push_back(source.location_of(piece) + i);
            }
        }
        locations_.push_back(source.location_of(pieces.back()) + pieces.back().size());
        text_ = assembled_;
    }

    std::string_view text() const { return text_; }
    bool is_assembled() const { return !locations_.empty(); }
    Location location(std::size_t at) const {
        return locations_.empty() ? start_ + at : locations_[at];
    }

private:
    std::string_view text_;
    Location start_;
    std::string assembled_;
    std::vector<Location> locations_;
};

class Lexer {
public:
    Lexer(const SourceFile& source, Dialect dialect, bool in_comment)
        : source_(source), dialect_(dialect), comment_piece_(source.start()) {
        file_->source = &source;
        file_->open_comment = in_comment ? source.start() : Location();
        file_->stray_byte_order_mark = source.has_byte_order_mark() && !in_comment;
        file_->pasted_bytes = source.text().size();
        // A little more than most files need.
        if (dialect == Dialect::Glsl) file_->tokens.reserve(source.text().size() / 5);
    }

    void read_glsl(std::span<const MarkedLine> marks, const IncludeLexer& lex_include) {
        const auto& lines = source_.lines();
        auto next_mark = marks.begin();
        const auto mark_on = [&](std::size_t line) -> const MarkedLine* {
            while (next_mark != marks.end() && next_mark->line < line) ++next_mark;
            return next_mark != marks.end() && next_mark->line == line ? &*next_mark : nullptr;
        };
        const auto includes = [&](std::size_t line) {
            return mark_on(line) != nullptr && mark_on(line)->kind == MarkedLine::Kind::Include;
        };

        std::vector<std::string_view> pieces;
        for (std::size_t index = 0; index < lines.size(); ++index) {
            mark_ = mark_on(index);
            if (includes(index)) {
                const LexedFile* included = lex_include(*mark_, bool(file_->open_comment));
                if (included != nullptr) include(lines[index], *included);
                continue;
            }
            const bool is_switch = mark_ != nullptr && mark_->kind == MarkedLine::Kind::Switch;
            pieces = {is_switch && !file_->open_comment ? mark_->text : lines[index]};
            switched_off_ = is_switch && trim(lines[index]).starts_with("//");
            while (pieces.back().ends_with('\\')) {
                pieces.back().remove_suffix(1);
                if (index + 1 == lines.size() || includes(index + 1)) break;
                pieces.push_back(lines[++index]);
            }
            Line line(source_, pieces[0]);
            if (pieces.size() > 1 || contains(pieces[0], '\0'))
                line.assemble(source_, pieces, '\0');
            read_line(line);
        }
    }

    void read_properties(const std::vector<Symbol>* macros) {
        if (macros != nullptr) id_runs_.emplace(*macros);
        bool is_verbatim = false;
        for (const std::string_view raw : source_.lines()) {
            std::string_view text = trim(raw);
            if (text.empty()) continue;
            const bool is_directive =
                text[0] == '#' &&
                std::any_of(std::begin(directives), std::end(directives),
                            [&](const auto& directive) {
                                return text.substr(1).starts_with(directive.first);
                            });
            if (text[0] == '#' && !is_directive) text = text.substr(0, 0);
            Line line(source_, text);
            if (!is_directive && contains(text, '#')) line.assemble(source_, {&text, 1}, '#');
            // Iris takes menus and profiles from the raw file. Expanding the names in them would
            // only make the result seem to depend on every option.
            is_verbatim = !is_directive && !directive_ && (is_verbatim || is_menu_entry(text));
            if (is_verbatim) end_text();
            read_line(line);
            if (!directive_) add_token("\n", source_.location_of(text) + text.size());
            if (is_verbatim) add_step(Kind::Verbatim, source_.location_of(text));
            is_verbatim &= text.ends_with('\\');
        }
    }

    std::unique_ptr<LexedFile> finish() {
        if (file_->open_comment) keep_comment(source_.start() + source_.text().size());
        if (directive_) end_directive();
        end_text();
        link_branches();
        return std::move(file_);
    }

private:
    void read_line(const Line& line) {
        const std::string_view text = line.text();
        if (file_->open_comment && is_marked(MarkedLine::Kind::Constant)) add_option_value();
        space_ = true;
        starts_line_ = !file_->open_comment;
        for (std::size_t at = 0; at < text.size();) {
            const std::string_view rest = text.substr(at);
            if (file_->open_comment) {
                at += read_block_comment(line, at, 0);
            } else if (const std::size_t run = id_run_length(line, at)) {
                may_start_directive_ = false;
                add_token(rest.substr(0, run), line.location(at));
                at += run;
            } else if (is_blank(rest[0])) {
                const std::size_t length =
                    std::find_if_not(rest.begin(), rest.end(), is_blank) - rest.begin();
                skip(rest.substr(0, length), line.location(at));
                at += length;
            } else if (rest.starts_with("/*")) {
                file_->open_comment = comment_piece_ = line.location(at);
                at += read_block_comment(line, at, 2);
            } else if (rest.starts_with("//")) {
                comment_piece_ = line.location(at);
                keep_comment(line.location(text.size()));
                skip(rest, line.location(at));
                break;
            } else if (rest[0] == '#' && may_start_directive_) {
                end_text();
                directive_ = line.location(at++);
                may_start_directive_ = space_ = starts_line_ = false;
            } else {
                at += read_token(rest, line.location(at));
            }
        }
        // A block comment carries the line on, directive and all.
        if (file_->open_comment) return;
        if (directive_) end_directive();
        may_start_directive_ = true;
    }

    std::size_t id_run_length(const Line& line, std::size_t at) {
        if (!id_runs_ || directive_ || line.is_assembled()) return 0;
        return id_runs_->length(line.text().substr(at));
    }

    std::size_t read_token(std::string_view rest, Location location) {
        may_start_directive_ = false;
        if (is_marked(MarkedLine::Kind::Constant) && !directive_ &&
            location == source_.location_of(mark_->text)) {
            add_option_value(scan_fragment(mark_->text, location));
            return mark_->text.size();
        }
        const std::size_t length = token_length(rest, dialect_);
        add_token(rest.substr(0, length), location);
        return length;
    }

    std::size_t read_block_comment(const Line& line, std::size_t at, std::size_t opener) {
        const std::string_view rest = line.text().substr(at);
        const std::size_t close = rest.find("*/", opener);
        const std::size_t length = close == std::string_view::npos ? rest.size() : close + 2;
        skip(rest.substr(0, length), line.location(at));
        if (close != std::string_view::npos) {
            keep_comment(line.location(at + length));
            file_->open_comment = {};
        }
        return length;
    }

    /// Blanks and comments.
    void skip(std::string_view text, Location location) {
        if (dialect_ == Dialect::Properties && !directive_) return add_token(text, location);
        space_ = true;
    }

    void add_token(std::string_view text, Location location) {
        const bool spaced = space_ && (dialect_ == Dialect::Glsl || directive_);
        file_->tokens.push_back({Symbol::intern(text), location, 0, spaced, starts_line_});
        space_ = starts_line_ = false;
    }

    void keep_comment(Location end) {
        const std::uint32_t first = comment_piece_.offset - source_.start().offset;
        const std::uint32_t last = end.offset - source_.start().offset;
        if (dialect_ == Dialect::Properties || directive_ ||
            !is_read_by_loader(source_.text().substr(first, last - first))) {
            return;
        }
        end_text();
        file_->steps.push_back({Kind::Comment, comment_piece_, first, last, 0, last - first});
    }

    void add_option_value(std::span<const Token> value = {}) {
        if (directive_) return;
        end_text();
        file_->tokens.insert(file_->tokens.end(), value.begin(), value.end());
        add_step(Kind::OptionValue, source_.location_of(mark_->text)).name = mark_->option;
    }

    void include(std::string_view line, const LexedFile& included) {
        if (directive_) end_directive();
        if (file_->open_comment) keep_comment(source_.location_of(line));
        end_text();
        add_step(Kind::Include, source_.location_of(mark_->text)).included = &included;
        file_->pasted_bytes =
            std::min(file_->pasted_bytes + included.pasted_bytes, UINT64_MAX / 1024);
        const bool stays_open =
            file_->open_comment && included.open_comment == included.source->start();
        if (!stays_open) file_->open_comment = included.open_comment;
        comment_piece_ = source_.location_of(line) + line.size();
    }

    void end_directive() {
        const Location hash = std::exchange(directive_, {});
        if (step_start_ == file_->tokens.size()) return;
        const Token name = file_->tokens[step_start_++];
        Step& step = add_step(directive_kind(name), hash);
        step.name = name.symbol;
        if (step.kind != Kind::Define) return;
        std::optional<Macro> macro = read_macro_definition(file_->tokens_of(step));
        if (!macro) {
            step.kind = Kind::Malformed;
            return;
        }
        if (id_runs_) id_runs_->add(*macro);
        if (is_marked(MarkedLine::Kind::Define)) macro->option = Macro::Option::Value;
        if (is_marked(MarkedLine::Kind::Switch)) {
            macro->option = switched_off_ ? Macro::Option::SwitchOff : Macro::Option::SwitchOn;
        }
        step.macro = &file_->macros.emplace_back(std::move(*macro));
    }

    void end_text() {
        if (step_start_ < file_->tokens.size()) {
            add_step(Kind::Text, file_->tokens[step_start_].location);
        }
    }

    /// Makes a step of the tokens read since the last one.
    Step& add_step(Kind kind, Location location) {
        const auto end = static_cast<std::uint32_t>(file_->tokens.size());
        Step& step =
            file_->steps.emplace_back(Step{kind, location, std::exchange(step_start_, end), end});
        constexpr std::uint32_t shortest_directive = 16;
        const Location last = step.begin < end ? file_->tokens.back().location : location;
        step.bytes = last.offset - location.offset + shortest_directive;
        return step;
    }

    bool is_marked(MarkedLine::Kind kind) const { return mark_ != nullptr && mark_->kind == kind; }

    /// Lets the preprocessor jump over an inactive branch.
    void link_branches() {
        std::vector<Step*> open;
        for (Step& step : file_->steps) {
            if (step.kind == Kind::Include && !step.included->balanced) {
                file_->balanced = false;
                open.clear();
            }
            if (!step.is_conditional()) continue;
            if (!step.opens_condition() && open.empty()) {
                file_->balanced = false;
            } else if (!step.opens_condition()) {
                open.back()->branch_end = static_cast<std::uint32_t>(&step - file_->steps.data());
                open.pop_back();
            }
            if (step.kind != Kind::Endif) open.push_back(&step);
        }
        if (!open.empty()) file_->balanced = false;
    }

    const SourceFile& source_;
    Dialect dialect_;
    std::unique_ptr<LexedFile> file_ = std::make_unique<LexedFile>();
    const MarkedLine* mark_ = nullptr;  ///< On the current line.
    Location directive_;                ///< The `#` of the directive being read.
    Location comment_piece_;            ///< Where this file's part of the current comment begins.
    std::uint32_t step_start_ = 0;
    bool may_start_directive_ = true;
    std::optional<IdRuns> id_runs_;
    bool switched_off_ = false;
    bool space_ = false;
    bool starts_line_ = false;
};

}  // namespace

std::unique_ptr<LexedFile> lex_glsl(const SourceFile& source, std::span<const MarkedLine> marks,
                                    const IncludeLexer& lex_include, bool in_comment) {
    Lexer lexer(source, Dialect::Glsl, in_comment);
    lexer.read_glsl(marks, lex_include);
    return lexer.finish();
}

std::unique_ptr<LexedFile> lex_properties(const SourceFile& source,
                                          const std::vector<Symbol>* macros) {
    Lexer lexer(source, Dialect::Properties, false);
    lexer.read_properties(macros);
    return lexer.finish();
}

}  // namespace shaderpack
