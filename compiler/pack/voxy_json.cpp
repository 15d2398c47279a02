#include <functional>

#include "compiler/pack/format_table.h"
#include "compiler/pack/voxy.h"
#include "compiler/preprocess/origin.h"
#include "compiler/preprocess/scanner.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Reads as leniently as Voxy does: a name needs no quotes, and a string may span lines. No JSON
/// library would keep each token's origin.
class VoxyReader {
public:
    struct Refusal {
        std::uint32_t token;
        Message message;
    };

    explicit VoxyReader(std::span<const Token> tokens) : tokens_(tokens) {}

    VoxyJson read() {
        std::vector<std::string> keys;
        members([&](const std::string& key) { read_member(keys.emplace_back(key)); });
        if (at_ < tokens_.size()) throw Refusal{at_, "there is more after the closing `}`"};
        for (const std::string_view key :
             {"version", "uniforms", "opaqueDrawBuffers", "translucentDrawBuffers"}) {
            if (!contains(keys, key)) throw Refusal{0, Message("`{}` is missing", key)};
        }
        return std::move(result_);
    }

private:
    using Code = VoxyJson::Code;

    void read_member(const std::string& key) {
        const std::uint32_t start = at_;
        if (key == "version") {
            if (text_of(scalar()) != "1") throw Refusal{start, "`version` must be 1"};
        } else if (key == "uniforms") {
            elements([&] { add_once(result_.uniforms, Symbol::intern(text_of(scalar()))); });
        } else if (key == "opaqueDrawBuffers" || key == "translucentDrawBuffers") {
            auto& targets =
                key == "opaqueDrawBuffers" ? result_.opaque_targets : result_.translucent_targets;
            elements([&] { targets.push_back(buffer_number()); });
        } else if (key == "samplers") {
            read_samplers();
        } else if (key == "ssbos") {
            members([&](const std::string& index) { add_buffer(index, text_of(scalar(), " ")); });
        } else if (key == "blending") {
            members([&](const std::string& output) { read_blend(output); });
        } else if (key == "excludeLodsFromVanillaDepth") {
            result_.keeps_depth_apart = text_of(scalar()) == "true";
        } else if (key == "taaOffset") {
            result_.taa_offset = scalar();
        } else if (key == "opaquePatchData") {
            result_.opaque = scalar();
        } else if (key == "translucentPatchData") {
            result_.translucent = scalar();
        } else {
            skip_value();
        }
    }

    int buffer_number() {
        const Code value = scalar();
        const auto number = parse_integer(text_of(value));
        if (!number)
            throw Refusal{value.begin, Message("`{}` is not a buffer's number", text_of(value))};
        return static_cast<int>(*number);
    }

    void read_samplers() {
        const auto add = [&](const std::string& name, const std::string& type) {
            result_.resources +=
                fmt::format("uniform {} {};", type == "null" ? "sampler2D" : type, name);
        };
        if (peek() == "["_k) return elements([&] { add(text_of(scalar()), "sampler2D"); });
        members([&](const std::string& name) { add(name, text_of(scalar())); });
    }

    /// Anything but four factors, in a string or a list, turns blending off.
    void read_blend(const std::string& output) {
        std::string words;
        const auto add = [&] { words += text_of(scalar(), " "); };
        if (peek() == "["_k) {
            elements(add);
        } else {
            peek() == "{"_k ? skip_value() : add();
        }
        std::vector<std::uint32_t> factors;
        for (std::string_view word : split_words(words)) {
            consume(word, "GL_");
            if (const BlendFactor* factor = find_named(blend_factors(), word))
                factors.push_back(factor->gl);
        }
        auto& blend = result_.blends[static_cast<int>(parse_integer(output).value_or(-1))];
        if (factors.size() == 4) std::ranges::copy(factors, blend.emplace().begin());
    }

    /// Entry -1 is code for the others to use.
    void add_buffer(const std::string& index, const std::string& code) {
        if (index == "-1") {
            result_.resources.insert(0, code);
        } else {
            result_.resources += fmt::format(
                "layout(binding = {0}) restrict buffer IrisBufferBinding{0} {1};", index, code);
        }
    }

    void skip_value() {
        if (peek() == "{"_k) return members([&](const std::string&) { skip_value(); });
        if (peek() == "["_k)
            return elements([&] {
                if (peek() != "]"_k) skip_value();
            });
        scalar();
    }

    void members(const std::function<void(const std::string&)>& read_value) {
        list("{"_k, "}"_k, [&] {
            const std::string key = text_of(scalar());
            expect(":"_k);
            read_value(key);
        });
    }

    void elements(const std::function<void()>& read_value) { list("["_k, "]"_k, read_value); }

    void list(Symbol open, Symbol close, const std::function<void()>& read_one) {
        constexpr int deepest = 255;
        expect(open);
        if (++depth_ > deepest) throw Refusal{at_ - 1, "this is nested too deeply"};
        for (bool has_more = peek() != close; has_more; has_more = accept(","_k) || accept(";"_k))
            read_one();
        if (!accept(close))
            throw Refusal{at_, Message("a `,` or `{}` is missing before this", close.text())};
        --depth_;
    }

    Code scalar() {
        const Symbol quote = "\""_sym;
        if (accept(quote)) {
            const std::uint32_t begin = at_;
            while (at_ < tokens_.size() && peek() != quote) ++at_;
            if (!accept(quote)) throw Refusal{begin - 1, "this string is never closed"};
            return {begin, at_ - 1};
        }
        const std::uint32_t begin = at_;
        accept("-"_k);
        if (!peek().is_word() && !peek().is_number() && !peek().text().starts_with('\'')) {
            const bool follows_comma = at_ > 0 && tokens_[at_ - 1].symbol == ","_k;
            throw follows_comma ? Refusal{at_ - 1, "nothing follows this comma"}
                                : Refusal{at_, "a value is missing here"};
        }
        return {begin, ++at_};
    }

    std::string text_of(Code code, std::string_view separator = "") const {
        std::string text;
        for (const Token& token : tokens_.subspan(code.begin, code.end - code.begin))
            (text += token.symbol.text()) += separator;
        std::erase(text, '\'');
        return text;
    }

    Symbol peek() const { return at_ < tokens_.size() ? tokens_[at_].symbol : Symbol(); }

    bool accept(Symbol symbol) {
        if (peek() != symbol) return false;
        ++at_;
        return true;
    }

    void expect(Symbol symbol) {
        if (!accept(symbol))
            throw Refusal{at_, Message("a `{}` is missing before this", symbol.text())};
    }

    std::span<const Token> tokens_;
    std::uint32_t at_ = 0;
    int depth_ = 0;
    VoxyJson result_;
};

void open_string(const Token& string, std::vector<Token>& tokens) {
    const std::string_view text = string.symbol.text();
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        // A comment in a string runs to the end of the line, or of the string.
        const bool is_comment = rest.starts_with("//");
        const std::size_t length =
            is_comment ? rest.find('"')
            : rest[0] == '"' || is_blank(rest[0])
                ? 1
                : token_length(rest.substr(0, rest.find('"')), Dialect::Glsl);
        if (!is_comment && !is_blank(rest[0])) {
            tokens.push_back({Symbol::intern(rest.substr(0, length)),
                              string.location ? string.location + at : Location(),
                              string.expansion});
        }
        at += std::min(length, rest.size());
    }
}

}  // namespace

Preprocessed open_strings(Preprocessed json) {
    std::vector<Token> tokens;
    std::vector<std::uint32_t> moved_to;
    for (const Token& token : json.tokens) {
        moved_to.push_back(static_cast<std::uint32_t>(tokens.size()));
        if (token.symbol.text().starts_with('"')) {
            open_string(token, tokens);
        } else {
            tokens.push_back(token);
        }
    }
    moved_to.push_back(static_cast<std::uint32_t>(tokens.size()));
    for (Inclusion& inclusion : json.inclusions)
        inclusion = {inclusion.line, moved_to[inclusion.first_token],
                     moved_to[inclusion.end_token]};
    json.tokens = std::move(tokens);
    json.comments.clear();
    return json;
}

std::optional<VoxyJson> read_voxy_json(const Preprocessed& json, const SourceMap& sources,
                                       Diagnostics& diagnostics) {
    if (json.tokens.empty()) return std::nullopt;
    try {
        return VoxyReader(json.tokens).read();
    } catch (const VoxyReader::Refusal& refusal) {
        diagnostics.push_back(error(Rule::InvalidVoxyJson, {},
                                    Message("Voxy refuses its JSON: {}", refusal.message)));
        point_at_token(diagnostics.back(),
                       std::min<std::uint32_t>(refusal.token, json.tokens.size() - 1), json,
                       sources);
        return std::nullopt;
    }
}

}  // namespace shaderpack
