#pragma once

#include "preview/state/view.h"
#include "renderer/debug/expression_watch.h"
#include "renderer/debug/pixel_history.h"
#include "renderer/image/buffer_view.h"
#include "renderer/studio.h"

/// What passes between the window and the thread that draws. Both are plain values.
namespace shaderpack::preview {

/// A pack under some settings.
struct Subject {
    std::filesystem::path pack;
    Choices settings;

    bool operator==(const Subject&) const = default;
};

/// What to look at inside the frames of the author's pack.
struct Inspection {
    std::optional<Probe> probe;
    std::optional<vec2> spot;  ///< As shares of the picture, from its top left.
    WatchPoint watch;
    bool shows_watch = false;  ///< As a picture, and not at the spot.

    bool checks_values = false;
    bool shows_heat = false;

    bool operator==(const Inspection&) const = default;
};

/// All that a picture should now show.
struct Order {
    /// The author's pack, and perhaps one to compare it with.
    std::vector<Subject> subjects;
    int revision = 0;  ///< Counts the changes to their files.
    std::shared_ptr<const Shot> shot;
    Viewpoint point;
    /// Counts the times that the clock has moved on. Each gets one frame; after any other change
    /// the picture is drawn until it has settled.
    std::int64_t beats = 0;
    ivec2 area{0};
    int divisor = 0;  ///< The area's pixels to one of the picture, each way. 0 leaves it open.
    std::vector<Symbol> touched;  ///< The options that the author has set in this run.
    bool times_passes = false;
    Inspection inspection;  ///< Another needs one frame.
    BufferView view;        ///< Another needs none.

    bool operator==(const Order&) const = default;
};

/// What it took to follow an order, besides drawing.
enum class Change : std::uint8_t { None, Numbers, Settings, Files };

/// One of the two, or neither.
struct Picture {
    /// With its bottom row first. The window can show it only if the contexts share textures.
    std::shared_ptr<const Texture> texture;
    std::shared_ptr<const Image> image;

    explicit operator bool() const { return texture || image; }
    ivec2 size() const {
        return texture ? ivec2(texture->size())
               : image ? ivec2(image->width, image->height)
                       : ivec2(0);
    }
};

struct SubjectOutcome {
    std::shared_ptr<const Pack> pack;  ///< As last read, whether or not it could be drawn.
    Picture picture;                   ///< The last good one.
    /// Either of these means that the picture is out of date.
    std::string failure;
    Diagnostics errors;
    Diagnostics warnings;
    std::vector<std::string> world_notes;
    Change change = Change::None;
    double load_seconds = 0;  ///< Of the last change.
    std::size_t links = 0;    ///< Of the same.
    double own_seconds = 0;   ///< Of the last frame, until all of it was with the driver.

    bool is_faulty() const { return !failure.empty() || !errors.empty(); }
};

struct Inspected {
    std::vector<std::string> buffers;  ///< Those that can be chosen, like the passes.
    std::vector<std::string> passes;
    std::string problem;
    Diagnostics faults;  ///< Of the values, if they are checked.

    /// Of the probe, or of the watch as a picture. Then come what they are, and how they look.
    std::shared_ptr<const FloatImage> values;
    std::string buffer;
    std::string format;
    Picture picture;
    vec2 range{0, 1};
    std::size_t nans = 0;  ///< Pixels, like the next.
    std::size_t infinities = 0;

    double hottest = 0;  ///< As in `HeatMap`, if the picture is one.

    std::optional<ivec2> pixel;
    std::vector<PixelEvent> history;
    WatchPoint watch;
    std::vector<WatchedInvocation> invocations;
};

struct Outcome {
    std::vector<SubjectOutcome> subjects;
    std::string driver;
    std::int64_t frames = 0;
    double frame_seconds = 0;
    bool is_settled = false;
    std::vector<PassTime> times;
    std::shared_ptr<const Inspected> inspected = std::make_shared<Inspected>();
};

}  // namespace shaderpack::preview
