#include <algorithm>

#include <fmt/core.h>

#include "compiler/pack/directive_table.h"
#include "compiler/pack/directives.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// `const <type> <name> = <value>;` on one line.
struct ConstLine {
    std::string_view type;
    Symbol name;
    std::string value;
    Location location;
};

class DirectiveReader {
public:
    DirectiveReader(const Program& program, const Pack& pack, const Settings& settings,
                    Diagnostics& diagnostics)
        : program_(program),
          pack_(pack),
          settings_(settings),
          sources_(pack.sources),
          diagnostics_(diagnostics) {}

    StageDirectives read(const Preprocessed& stage) {
        const std::span<const Token> tokens = stage.tokens;
        auto comment = stage.comments.begin();
        for (std::size_t at = 0; at <= tokens.size(); ++at) {
            for (; comment != stage.comments.end() && comment->next_token == at; ++comment)
                read_comment(*comment);
            const std::size_t stop =
                comment != stage.comments.end() ? comment->next_token : tokens.size();
            while (at + 1 < stop && tokens[at].symbol != "const"_k) ++at;
            if (at < tokens.size() && tokens[at].symbol == "const"_k && tokens[at].starts_line)
                read_code(tokens.subspan(at));
        }
        read_targets();
        return std::move(result_);
    }

private:
    /// The last mention of one of the two keywords. Iris looks at no other.
    struct Mention {
        const SourceFile* file = nullptr;
        std::string_view list;
        bool well_formed = false;
        std::size_t order = 0;
    };

    void read_code(std::span<const Token> line) {
        if (line.size() < 6 || line[3].symbol != "="_k ||
            find_directive_name(line[2].symbol) == nullptr)
            return;
        std::string value;
        for (const Token& token : line.subspan(4)) {
            if (token.starts_line) return;
            if (token.symbol == ";"_k)
                return accept({line[1].symbol.text(), line[2].symbol, value, line[2].location});
            if (token.space_before && !value.empty()) value += ' ';
            value += token.symbol.text();
        }
    }

    void read_comment(const KeptStep& comment) {
        const SourceFile& file = *comment.file->source;
        const std::string_view text = comment_text(comment);
        note_mention(file, text, "DRAWBUFFERS:", draw_buffers_);
        note_mention(file, text, "RENDERTARGETS:", render_targets_);
        if (!has_text(text, "const")) return;
        for (std::size_t start = 0; start < text.size();) {
            const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
            read_comment_line(file, trim(text.substr(start, end - start)));
            start = end + 1;
        }
    }

    void read_comment_line(const SourceFile& file, std::string_view line) {
        const std::size_t equals = line.find('=');
        const std::size_t end = line.find(';', equals);
        if (!line.starts_with("const") || end == std::string_view::npos) return;
        const auto words = split_words(line.substr(0, equals));
        if (words.size() != 3 || words[0] != "const" ||
            find_directive_name(Symbol::intern(words[2])) == nullptr)
            return;
        std::string_view value = trim(line.substr(equals + 1, end - equals - 1));
        const Location location = file.location_of(words[2]);
        const Option* option = pack_.options.find(words[2]);
        if (option != nullptr && contains(option->declarations, location))
            value = value_of(*option, settings_);
        accept({words[1], Symbol::intern(words[2]), std::string(value), location});
    }

    void note_mention(const SourceFile& file, std::string_view text, std::string_view keyword,
                      Mention& mention) {
        // Searching forwards is far quicker, and most comments have no keyword.
        if (!has_text(text, keyword)) return;
        const std::size_t at = text.rfind(keyword);
        const std::string_view after = text.substr(at + keyword.size());
        mention = {&file, trim(after.substr(0, after.find("*/"))),
                   trim(text.substr(0, at)).ends_with("/*") && has_text(after, "*/"), ++mentions_};
    }

    void accept(const ConstLine& line) {
        const DirectiveName& known = *find_directive_name(line.name);
        if (program_.is_compute() != known.current.starts_with("workGroups")) return;
        if (line.type != known.type)
            return ignore(line, fmt::format("it is not declared as `{}`", known.type));

        ConstDirective directive{.name = known.current, .location = line.location};
        if (known.is_format()) {
            directive.format = find_named(texture_formats(), to_upper(line.value));
            if (directive.format == nullptr)
                return ignore(line, line.value.empty()
                                        ? "it has no value"
                                        : fmt::format("`{}` is not a texture format", line.value));
            if (pack_.environment.loader().later_with(Supply::Format, directive.format->name))
                return ignore(
                    line, fmt::format("`{}` is not a texture format in this version", line.value));
        } else if (!read_numbers(line, directive.numbers)) {
            return;
        }
        result_.constants.push_back(std::move(directive));
    }

    bool read_numbers(const ConstLine& line, std::vector<double>& numbers) {
        std::vector<std::string_view> parts = {line.value};
        const std::size_t wanted = is_digit(line.type.back()) ? line.type.back() - '0' : 1;
        const bool long_enough = line.value.size() >= line.type.size();
        if (wanted > 1) {
            // Iris takes the constructor's name and brackets for granted.
            const std::string_view call =
                trim(std::string_view(line.value).substr(long_enough ? line.type.size() : 0));
            parts = split(call.size() < 2 ? "" : call.substr(1, call.size() - 2), ',');
        }
        for (const std::string_view part : parts) {
            const std::optional<double> number = read_literal(line.type, trim(part));
            if (!number) {
                ignore(line, fmt::format("`{}` is not a plain literal",
                                         wanted > 1 ? line.value : trim(part)));
                return false;
            }
            numbers.push_back(*number);
        }
        if (numbers.size() >= wanted) return true;
        diagnostics_.push_back(
            error(Rule::InvalidDirective, place_of(line),
                  Message("`{}` must spell out all {} components", line.name.text(), wanted),
                  "Iris reads this line as text, and fails to load the pack if one is missing"));
        return false;
    }

    static std::optional<double> read_literal(std::string_view type, std::string_view text) {
        if (type == "bool")
            return text == "true" ? 1 : text == "false" ? std::optional(0.0) : std::nullopt;
        return type.starts_with('i') && !parse_integer(text) ? std::nullopt : parse_number(text);
    }

    Place place_of(const ConstLine& line) const {
        return sources_.place(line.location, line.name.text().size());
    }

    void ignore(const ConstLine& line, const std::string& reason) {
        diagnostics_.push_back(
            warning(Rule::IgnoredDirective, place_of(line),
                    Message("Iris ignores `{}` here, because {}", line.name.text(), reason)));
    }

    void read_targets() {
        const bool is_list =
            render_targets_.well_formed &&
            (!draw_buffers_.well_formed || render_targets_.order > draw_buffers_.order);
        const Mention& mention = is_list ? render_targets_ : draw_buffers_;
        if (!mention.well_formed || program_.is_compute()) return;
        std::vector<std::string_view> parts;
        if (is_list) parts = split(mention.list, ',');
        for (std::size_t i = 0; !is_list && i < mention.list.size(); ++i)
            parts.push_back(mention.list.substr(i, 1));

        RenderTargets targets{{}, mention.file->place_of(mention.list)};
        const int count = pack_.environment.color_buffers();
        // Only a list is read before the program is used, and the shadow pass mends an index that
        // it lacks.
        const bool binds_colortex = !program_.patches.empty() && program_.pass != Pass::Shadow &&
                                    program_.pass != Pass::Final;
        for (const std::string_view part : parts) {
            const auto index = parse_integer(part);
            if (index && *index >= 0 && *index < count) {
                targets.buffers.push_back(static_cast<int>(*index));
            } else if (binds_colortex || (is_list && !index)) {
                diagnostics_.push_back(
                    error(Rule::InvalidDirective, mention.file->place_of(part),
                          Message("`{}` is not the number of a colour buffer, from 0 to {}", part,
                                  is_list ? count - 1 : 9),
                          is_list ? "write RENDERTARGETS as `0,1,2`, with no spaces"
                                  : "write DRAWBUFFERS as `012`, one digit for each buffer"));
                return;
            }
        }
        result_.targets = std::move(targets);
    }

    const Program& program_;
    const Pack& pack_;
    const Settings& settings_;
    const SourceMap& sources_;
    Diagnostics& diagnostics_;
    StageDirectives result_;
    Mention draw_buffers_;
    Mention render_targets_;
    std::size_t mentions_ = 0;
};

}  // namespace

StageDirectives read_directives(const Preprocessed& stage, const Program& program, const Pack& pack,
                                const Settings& settings, Diagnostics& diagnostics) {
    return DirectiveReader(program, pack, settings, diagnostics).read(stage);
}

}  // namespace shaderpack
