#include "compiler/package/bake/baked_text.h"

#include <algorithm>
#include <utility>

#include "compiler/pack/option_line.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// A `const` line of a comment, up to its `;`, which drops any list of values.
std::string frozen_constant(std::string_view line, const Options& options,
                            const Settings& settings) {
    std::string text(line.substr(0, line.find(';') + 1));
    const std::optional<OptionLine> declared = read_option_line(line);
    if (const Option* option = declared ? options.find(declared->name) : nullptr)
        text.replace(declared->marked.data() - line.data(), declared->marked.size(),
                     value_of(*option, settings));
    return text;
}

std::string baked_comment(const Piece& piece, const Options& options, const Settings& settings) {
    std::string comment(comment_text({piece.file, piece.step}));
    if (comment.starts_with("//")) return comment + '\n';
    // Even a mention that is not well formed matters, since it hides the ones before it.
    const bool names_targets =
        has_text(comment, "DRAWBUFFERS:") || has_text(comment, "RENDERTARGETS:");
    std::replace(comment.begin(), comment.end(), '\r', '\n');
    std::string kept;
    for (const std::string_view raw : split(comment, '\n')) {
        const std::string_view line = trim(raw);
        if (line.starts_with("const") && contains(line, ';')) {
            kept += frozen_constant(line, options, settings) + '\n';
        } else if (names_targets && !line.empty() && line[0] != '#' && !read_option_line(line)) {
            (kept += line) += '\n';
        }
    }
    if (kept.empty()) return "";
    return (kept.starts_with("/*") ? "" : "/*\n") + kept + (kept.ends_with("*/\n") ? "" : "*/\n");
}

class Printer {
public:
    /// Lines stay as they were, because the loader reads a `const` only at the start of one.
    void add_text(const Piece& piece) {
        if (piece.step->kind == Step::Kind::OptionValue) open_ += ' ';
        for (const Token& token : piece.tokens) {
            if (token.starts_line) end_line();
            if (token.space_before && token.symbol != ";"_k && !open_.empty() &&
                !is_blank(open_.back()))
                open_ += ' ';
            open_ += token.symbol.text();
            brackets_ = std::max(0, brackets_ + (token.symbol == "("_k   ? 1
                                                 : token.symbol == ")"_k ? -1
                                                                         : 0));
            may_end_ = brackets_ == 0 && !token.symbol.is_word();
        }
    }

    void add_lines(const std::string& lines) {
        if (lines.empty()) return;
        end_line();
        open_ += lines;
        may_end_ = true;
        brackets_ = 0;
    }

    std::vector<std::string> finish() {
        may_end_ = true;
        end_line();
        return std::move(passages_);
    }

private:
    void end_line() {
        if (open_.empty()) return;
        if (!open_.ends_with('\n')) open_ += '\n';
        if (may_end_) passages_.push_back(std::exchange(open_, {}));
    }

    std::vector<std::string> passages_;
    std::string open_;
    int brackets_ = 0;
    bool may_end_ = true;
};

}  // namespace

std::vector<std::string> print_source(const Residue& residue, const MacroOwners& owners,
                                      const Options& options, const Settings& settings) {
    Printer printer;
    for (const Piece& piece : residue) {
        if (piece.kind == Piece::Kind::Text) {
            printer.add_text(piece);
        } else {
            printer.add_lines(piece.kind == Piece::Kind::Comment
                                  ? baked_comment(piece, options, settings)
                                  : directive_line(piece, owners) + '\n');
        }
    }
    return printer.finish();
}

}  // namespace shaderpack
