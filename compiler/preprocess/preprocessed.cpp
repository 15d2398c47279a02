#include "compiler/preprocess/preprocessed.h"

namespace shaderpack {
namespace {

/// The blanks before the first token of a line, or before the macro that gave it.
std::string_view indentation(const Token& token, const Preprocessed& stage,
                             const SourceMap& sources) {
    const Location location = stage.site_of(token);
    if (!location) return "";
    const SourceFile& file = sources.file_at(location);
    const std::string_view before = file.text().substr(0, location.offset - file.start().offset);
    return before.substr(before.find_last_not_of(" \t") + 1);
}

void print_comment(std::string_view comment, std::string& text) {
    const bool is_line = comment.starts_with("//");
    text += is_line || comment.starts_with("/*") ? "\n" : "\n/*\n";
    for (const char c : comment) {
        if (c != '\r') text += c;
    }
    text += is_line || comment.ends_with("*/") ? "" : "\n*/";
}

}  // namespace

Location Preprocessed::site_of(const Token& token) const {
    Location location = token.location;
    for (std::uint32_t id = token.expansion; id != 0; id = expansions[id - 1].parent) {
        location = expansions[id - 1].site;
    }
    return location;
}

std::string_view comment_text(const KeptStep& comment) {
    return comment.file->source->text().substr(comment.step->begin,
                                               comment.step->end - comment.step->begin);
}

std::string print_preprocessed(const Preprocessed& stage, const SourceMap& sources) {
    std::string text;
    for (const KeptStep& line : stage.header) {
        text += text.empty() ? "#" : "\n#";
        text += line.step->name.text();
        for (const Token& token : line.file->tokens_of(*line.step)) {
            if (token.space_before) text += ' ';
            text += token.symbol.text();
        }
    }
    auto comment = stage.comments.begin();
    for (std::size_t index = 0; index <= stage.tokens.size(); ++index) {
        bool new_line = index == 0;
        for (; comment != stage.comments.end() && comment->next_token == index; ++comment) {
            print_comment(comment_text(*comment), text);
            new_line = true;
        }
        if (index == stage.tokens.size()) break;
        const Token& token = stage.tokens[index];
        if (new_line || token.starts_line) {
            text += '\n';
            text += indentation(token, stage, sources);
        } else if (token.space_before) {
            text += ' ';
        }
        text += token.symbol.text();
    }
    return text + '\n';
}

}  // namespace shaderpack
