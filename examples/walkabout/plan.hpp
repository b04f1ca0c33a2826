#pragma once
// The level from above as SVG, in metres: +X to the right and +Z down.

#include "journal.hpp"

#include <sstream>

namespace walkabout {

inline std::string draw_plan(const std::vector<Block>& course, const Journal& journal) {
    std::ostringstream svg;
    svg.precision(4);
    // A left sole with its toes at +Y. Its inner edge is at -X, as seen from above.
    svg << R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink")"
        << R"( viewBox="-1.5 -2.4 20.5 7.4" width="1640" height="592" font-family="sans-serif">)"
        << R"(<defs><g id="sole"><ellipse cx="-0.01" cy="0.055" rx="0.052" ry="0.088")"
        << R"svg( transform="rotate(8)"/><ellipse cy="-0.095" rx="0.036" ry="0.045"/>)svg"
        << "</g></defs>"
        << R"(<rect x="-1.5" y="-2.4" width="20.5" height="7.4" fill="white"/>)" << '\n';
    // Text is scaled down, since some viewers refuse a font size below 1.
    const auto label = [&](double x, double z, const std::string& text, const char* anchor) {
        svg << R"(<text font-size="26" text-anchor=")" << anchor << '"';
        svg << " transform=\"translate(" << x << ' ' << z << ") scale(0.01)\">" << text
            << "</text>\n";
    };
    std::string last_name;
    for (const Block& block : course) {
        svg << "<rect x=\"" << block.low.x << "\" y=\"" << block.low.z << "\" width=\""
            << block.high.x - block.low.x << "\" height=\"" << block.high.z - block.low.z
            << "\" fill=\"" << block.colour << R"(" stroke="#888" stroke-width="0.015"/>)" << '\n';
        if (std::exchange(last_name, block.name) != block.name) {
            label(block.low.x + 0.05, block.low.z - 0.15, block.name, "start");
        }
    }
    svg << R"(<polyline fill="none" stroke="#555" stroke-width="0.012")"
        << R"( stroke-dasharray="0.06" points=")";
    for (std::size_t i = 0; i < journal.path.size(); i += 6) {
        svg << journal.path[i].x << ',' << journal.path[i].z << ' ';
    }
    svg << "\"/>\n";
    for (const glm::dvec3& stop : journal.stops) {
        svg << "<circle cx=\"" << stop.x << "\" cy=\"" << stop.z
            << R"(" r="0.3" fill="none" stroke="#222" stroke-width="0.02"/>)" << '\n';
        label(stop.x + 0.3, stop.z - 0.45, "stops", "end");
    }
    for (const surefoot::Decal& print : journal.prints) {
        const glm::vec3 toes = print.transform.rotation * glm::vec3(0, 0, 1);
        svg << R"(<use xlink:href="#sole" fill=")" << (print.mirrored ? "#b3261e" : "#1a4fa0")
            << "\" opacity=\"" << print.opacity << "\" transform=\"translate("
            << print.transform.position.x << ' ' << print.transform.position.z << ") rotate("
            << glm::degrees(std::atan2(-toes.x, toes.z)) << ") scale("
            << (print.mirrored ? -print.scale : print.scale) << ' ' << print.scale << ")\"/>\n";
    }
    label(-1, 2.2,
          "Left prints are blue and right prints red. The dashed line is the capsule's path.",
          "start");
    svg << "</svg>\n";
    return svg.str();
}

}  // namespace walkabout
