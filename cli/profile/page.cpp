#include "cli/profile/report.h"
#include "compiler/source/markup.h"
#include "compiler/source/text.h"
#include "renderer/image/buffer_view.h"

namespace shaderpack::profile_report {
namespace {

constexpr std::string_view own_style = R"(
h2 { margin: 28px 0 6px; } h2 ~ p { max-width: 130ch; } a { color: var(--read); }
.pictures { display: flex; flex-wrap: wrap; gap: 12px; } figure { margin: 0; flex: 1 1 400px; }
figure img { width: 100%; display: block; } figcaption { color: var(--faint); }
.scale { height: 10px; margin-top: 4px; } .ends { display: flex; justify-content: space-between; }
.flame, .flame div { display: flex; flex-wrap: wrap; align-content: flex-start; min-width: 0; }
.flame a { width: 100%; box-sizing: border-box; height: 21px; text-indent: 4px; overflow: hidden; white-space: nowrap;
  font-size: 12px; line-height: 20px; color: #1c2330; text-decoration: none; box-shadow: inset -1px -1px var(--page); }
.flame a:hover { filter: brightness(1.15); }
.source summary { font-size: 14px; } .source tr { background: none; scroll-margin-top: 30vh; }
.source td { padding: 0 8px; font: 12px/1.5 ui-monospace, monospace; white-space: pre; tab-size: 4; }
.source td:not(:last-child) { color: var(--faint); text-align: right; }
.source tr:target { outline: 2px solid var(--read); }
)";

/// Narrower than about a pixel.
constexpr double least_flame_share = 0.001;
constexpr std::uint32_t lines_around = 8;

std::string data_address(const Image& image) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string bytes = encode_png(image);
    std::string text = "data:image/png;base64,";
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; ++i)
            group = group << 8U |
                    (at + i < bytes.size() ? static_cast<unsigned char>(bytes[at + i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i)
            text += at + i <= bytes.size() ? digits[group >> (18 - 6 * i) & 63U] : '=';
    }
    return text;
}

std::string anchor_of(const SourceLine& place) {
    return fmt::format("at-{:x}-{}", hash_of(place.file), place.line);
}

std::string pictures_html(const Breakdown& breakdown) {
    std::vector<std::string> stops;
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const Rgba color = HeatMap::color_of(share);
        stops.push_back(fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b));
    }
    return fmt::format(
        R"html(<div class="pictures"><figure><img src="{}" alt="The frame"></figure>
<figure><img src="{}" alt="Heat map"><div class="scale" style="background: linear-gradient(90deg, {})"></div>
<figcaption class="ends"><span>0</span><span>what a screen full of such pixels would take</span><span>{}</span></figcaption></figure></div>
)html",
        data_address(scaled_to_fit(breakdown.picture, {640, 640})),
        data_address(breakdown.heat.image), join(stops, ", "),
        in_milliseconds(breakdown.heat.hottest));
}

std::string flame_html(const CallTree& tree, double whole, double frame, bool is_pass) {
    if (tree.time < least_flame_share * frame || tree.time <= 0) return "";
    const auto& [name, place] = tree.function;
    const std::string label = fmt::format("{} {}", name, percentage(tree.time, frame));
    const std::string color = is_pass ? "#a9c8f5"
                              : place.file.empty()
                                  ? "#c9ced6"
                                  : fmt::format("hsl({} 90% 72%)", 10 + hash_of(name) % 42);
    std::string html = fmt::format(
        R"(<div style="width: {:.3f}%"><a{} style="background: {}" title="{}">{}</a>)",
        std::floor(1e5 * tree.time / whole) / 1e3,
        place.file.empty() ? "" : fmt::format(R"( href="#{}")", anchor_of(place)), color,
        escape_markup(fmt::format("{}, {}{}", label, in_milliseconds(tree.time),
                                  place.file.empty() ? "" : ", " + place_text(place))),
        escape_markup(label));
    for (const CallTree& callee : tree.callees) html += flame_html(callee, tree.time, frame, false);
    return html + "</div>\n";
}

struct FileProfile {
    double own_time = 0;
    std::vector<bool> is_shown;  ///< By line.
};

std::string file_html(const SourceFile& file, const FileProfile& own, const FrameProfile& profile,
                      double hottest) {
    std::string html =
        R"(<div class="wide"><table><tr><th class="n">share</th><th class="n">own</th><th class="n">runs</th><th></th><th></th></tr>)";
    const std::size_t last = std::min(file.lines().size(), own.is_shown.size() - 1);
    for (std::uint32_t number = 1; number <= last; ++number) {
        if (!own.is_shown[number]) {
            if (own.is_shown[number - 1])
                html += "<tr><td></td><td></td><td></td><td>…</td><td></td></tr>\n";
            continue;
        }
        const SourceLine place{file.path(), number};
        const auto found = profile.lines.find(place);
        const LineProfile line = found != profile.lines.end() ? found->second : LineProfile();
        const auto share = [&](double time) {
            return time > 0 ? fmt::format("{:.2f}%", 100 * time / profile.milliseconds) : "";
        };
        html +=
            fmt::format(
                R"html(<tr id="{}"{}><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>)html",
                anchor_of(place),
                line.time > 0
                    ? fmt::format(R"html( style="background: rgb(245 110 20 / {:.2f})")html",
                                  0.6 * std::sqrt(std::min(line.time / hottest, 1.0)))
                    : "",
                share(line.time), share(line.own_time),
                line.runs > 0 ? with_commas(std::llround(line.runs)) : "", number,
                escape_markup(file.lines()[number - 1])) +
            '\n';
    }
    return html + "</table></div>\n";
}

std::string sources_html(const FrameProfile& profile, const Pack& pack) {
    std::map<std::string, FileProfile> files;
    const auto show = [&](const SourceLine& place) {
        std::vector<bool>& is_shown = files[place.file].is_shown;
        is_shown.resize(std::max<std::size_t>(is_shown.size(), place.line + lines_around + 1));
        std::fill(is_shown.begin() + (std::max(place.line, lines_around + 1) - lines_around),
                  is_shown.begin() + (place.line + lines_around + 1), true);
    };
    double hottest = 0;
    for (const auto& [name, function] : profile.functions) show(name.place);
    for (const auto& [place, line] : profile.lines) {
        show(place);
        files[place.file].own_time += line.own_time;
        hottest = std::max(hottest, line.own_time);
    }
    std::multimap<double, const SourceFile*, std::greater<>> dearest_first;
    for (const GraphFile& file : pack.graph.files()) {
        if (file.source != nullptr && files.contains(file.source->path()))
            dearest_first.emplace(files[file.source->path()].own_time, file.source);
    }
    std::string html;
    for (const auto& [time, file] : dearest_first) {
        html +=
            html_section(fmt::format("{} {}", percentage(time, profile.milliseconds), file->path()),
                         html.empty(), file_html(*file, files[file->path()], profile, hottest));
    }
    return R"(<h2>Source</h2><div class="source">)" + html + "</div>\n";
}

}  // namespace

std::string as_html(const Document& document, const Breakdown* breakdown, const Pack& pack) {
    std::string html;
    for (const auto& [title, paragraphs, table] : document.sections) {
        if (!title.empty()) html += "<h2>" + escape_markup(title) + "</h2>\n";
        for (const std::string& paragraph : paragraphs) html += html_paragraph(paragraph);
        if (table.rows.size() > 1) html += table_html(table);
        if (!title.empty() || breakdown == nullptr) continue;
        const double frame = breakdown->profile.milliseconds;
        html += pictures_html(*breakdown) + "<h2>Flame graph</h2>" +
                html_paragraph(
                    "Each box lies under its caller, and is as wide as its time. Click one for its "
                    "source.") +
                R"(<div class="flame">)";
        for (const PassProfile& pass : breakdown->profile.passes)
            html += flame_html(pass.calls, frame, frame, true);
        html += "</div>\n";
    }
    if (breakdown != nullptr) html += sources_html(breakdown->profile, pack);
    return html_page(document.title, own_style, html);
}

}  // namespace shaderpack::profile_report
