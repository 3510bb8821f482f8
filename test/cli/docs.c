/* The manual: its tutorial works as the page gives it, and its links lead somewhere. */
#include "support/harness.h"

TEST(the_tutorial_leads_from_a_download_to_the_simulator)
{
    /* The sample stands in for the download, so that the test needs no network. */
    run("cp \"$ROOT\"/examples/ride.gpx . && "
        "cp \"$ROOT\"/examples/helsinki.osm.pbf served.pbf && "
        "sed -nE 's,[a-z]+://[^ ]*,\"file://$PWD/served.pbf\",g; s/^    //p' "
        "\"$ROOT\"/docs/tutorial.md >steps.sh");
    assert_has(run("head -n -1 steps.sh >first.sh && sh -e first.sh"), "km of the route");
    run("cmp served.pbf helsinki.osm.pbf");
    assert_has(run("pngtopnm route.png | pnmfile"), "240 by 320");

    /* The simulator opens its window last. If that is its only complaint, it has taken the options,
     * given both files to the device, and found the route on the map. */
    refuse(1, "obc-sim: error: cannot open a window",
           "tail -n 1 steps.sh >last.sh && env -u DISPLAY -u WAYLAND_DISPLAY "
           "SDL_VIDEODRIVER=dummy sh -e last.sh");
}

TEST(every_link_in_the_docs_leads_somewhere)
{
    run("python3 \"$ROOT\"/test/cli/links.py \"$ROOT\"");
}
