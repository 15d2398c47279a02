#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include "editors/lsp/positions.h"
#include "validator/report/json.h"

/// JSON-RPC over two streams, as the Language Server Protocol frames it.
namespace shaderpack::lsp {

enum class ErrorCode : std::int32_t {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    NotInitialized = -32002,
    RequestFailed = -32803,
    Internal = -32603,
};

/// Empty at the end of the input, and null for a body that is not JSON. Anything before the next
/// `Content-Length` is passed over, so one broken frame does not lose the rest.
std::optional<Json> read_message(std::istream& in);

inline constexpr std::string_view frame_start = "Content-Length: ";
/// A message with its header.
std::string frame(const Json& message);
Json notification(const char* method, Json parameters);

/// The editor's end of the connection. Use it from one thread.
class Client {
public:
    explicit Client(std::ostream& out) : out_(out) {}

    void reply(const Json& id, Json result);
    void refuse(const Json& id, ErrorCode code, const std::string& message);
    void notify(const char* method, Json parameters);

private:
    void send(const Json& message);

    std::ostream& out_;
};

void to_json(Json& json, const Position& position);
void to_json(Json& json, const Range& range);
void from_json(const Json& json, Position& position);
void from_json(const Json& json, Range& range);

}  // namespace shaderpack::lsp
