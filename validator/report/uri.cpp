#include "validator/report/uri.h"

#include <uriparser/Uri.h>

namespace shaderpack {

std::string uri_path(std::string_view path) {
    constexpr std::size_t most_bytes_for_one = 3;
    const std::string name(path);
    std::string uri(sizeof "file://" + most_bytes_for_one * name.size(), '\0');
    uriUnixFilenameToUriStringA(name.c_str(), uri.data());
    uri.resize(uri.find('\0'));
    return uri;
}

std::string unescape_uri(std::string text) {
    text.resize(uriUnescapeInPlaceExA(text.data(), URI_FALSE, URI_BR_DONT_TOUCH) - text.data());
    return text;
}

}  // namespace shaderpack
