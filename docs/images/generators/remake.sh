#!/bin/sh
# Draws the gallery of docs/generators.md. It needs `undercroft` on the PATH, and ImageMagick.
set -eu
cd "$(dirname "$0")"

draw() {
    name=$1
    shift
    undercroft map "$@" | awk '
        BEGIN { ink["#"] = "48 52 63"; ink["."] = "226 218 200"; ink["+"] = "224 134 46"; ink["~"] = "62 116 168" }
        { rows[NR] = $0 }
        END {
            print "P3", length(rows[1]), NR, 255
            for (y = 1; y <= NR; y++) for (x = 1; x <= length(rows[y]); x++) print ink[substr(rows[y], x, 1)]
        }' | convert ppm:- -scale 400% -strip "PNG8:$name.png"
}

for kind in offgrid rooms bsp interior caves drunkard dla maze voronoi wfc ship; do
    draw "$kind" "$kind" --size 85x49
done
draw dla-symmetric dla --size 85x49 --seed 3 --set symmetry=left-right
draw voronoi-tunnels voronoi --size 85x49 --set borders=tunnels
draw wfc-caves wfc --size 85x49 --set from=caves --set chunk=3
draw wfc-maze wfc --size 85x49 --set from=maze
