#include "editors/lsp/protocol.h"

#include <istream>
#include <ostream>

#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack::lsp {
namespace {

/// The largest source file, with every byte escaped.
constexpr std::int64_t most_message_bytes = 7 * limits::source_bytes;
/// Copying JSON recurses.
constexpr int most_json_depth = 100;

std::optional<std::int64_t> read_headers(std::istream& in) {
    constexpr std::string_view name = "content-length:";
    std::optional<std::int64_t> length;
    for (std::string line; std::getline(in, line);) {
        // What is left of a body that was longer than it said comes first on the line.
        if (const std::size_t at = to_lower(line).rfind(name); at != std::string::npos)
            length = parse_integer(trim(std::string_view(line).substr(at + name.size())));
        if (trim(line).empty() && length >= 0 && length <= most_message_bytes) return length;
    }
    return std::nullopt;
}

Json parse_body(std::string body) {
    // Some editors pass on a buffer's bytes as they are. Each is one unit of a position.
    for (std::size_t from = 0;
         const auto invalid = find_invalid_utf8(std::string_view(body).substr(from));) {
        from += *invalid;
        body[from] = '?';
    }
    try {
        return Json::parse(body, [](int depth, Json::parse_event_t, Json&) {
            if (depth > most_json_depth) throw Failure("nested too deeply");
            return true;
        });
    } catch (const std::exception&) {
        return nullptr;
    }
}

}  // namespace

std::optional<Json> read_message(std::istream& in) {
    const auto length = read_headers(in);
    if (!length) return std::nullopt;
    std::string body(*length, '\0');
    if (!in.read(body.data(), *length)) return std::nullopt;
    return std::optional<Json>(std::in_place, parse_body(std::move(body)));
}

void Client::reply(const Json& id, Json result) {
    send({{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}});
}

void Client::refuse(const Json& id, ErrorCode code, const std::string& message) {
    send({{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", code}, {"message", message}}}});
}

void Client::notify(const char* method, Json parameters) {
    send(notification(method, std::move(parameters)));
}

void Client::send(const Json& message) {
    out_ << frame(message) << std::flush;
}

std::string frame(const Json& message) {
    const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    return fmt::format("{}{}\r\n\r\n{}", frame_start, body.size(), body);
}

Json notification(const char* method, Json parameters) {
    return {{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(parameters)}};
}

void to_json(Json& json, const Position& position) {
    json = {{"line", position.line}, {"character", position.character}};
}

void to_json(Json& json, const Range& range) {
    json = {{"start", range.start}, {"end", range.end}};
}

void from_json(const Json& json, Position& position) {
    position = {json.at("line"), json.at("character")};
}

void from_json(const Json& json, Range& range) {
    range = {json.at("start").get<Position>(), json.at("end").get<Position>()};
}

}  // namespace shaderpack::lsp
