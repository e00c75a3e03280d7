/** The style sheet of the HTML report and the HTML comparison. */
export const PAGE_STYLE = `
:root{--ink:#1c2430;--soft:#566171;--line:#d9dee6;--wash:#f4f6f9;--link:#1456a8}
*{box-sizing:border-box}
body{margin:0;color:var(--ink);background:#fff;font:15px/1.5 system-ui,-apple-system,"Segoe UI",sans-serif}
a{color:var(--link);text-decoration:none}a:hover{text-decoration:underline}
h1{font-size:26px;line-height:1.2;margin:0 0 4px;overflow-wrap:anywhere}
h2{font-size:17px;margin:28px 0 8px}
.kind{color:var(--soft);margin:0 0 16px}
.text,td,h1{unicode-bidi:plaintext}
.text,td{white-space:pre-wrap;overflow-wrap:break-word}
.text{max-width:80ch}
table{border-collapse:collapse;width:100%;font-size:14px}
th{text-align:left;background:var(--wash)}
th,td{padding:5px 10px;border-bottom:1px solid var(--line);vertical-align:top}
td{max-width:70ch;min-width:11ch}
.picture{border:1px solid var(--line);border-radius:4px;overflow:auto;margin:12px 0}
.picture>svg{display:block;max-width:100%;height:auto}
.gallery{display:grid;grid-template-columns:repeat(auto-fill,minmax(230px,1fr));gap:16px}
.gallery>a{border:1px solid var(--line);border-radius:6px;padding:10px;content-visibility:auto;contain-intrinsic-size:auto 200px;overflow-wrap:anywhere}
.gallery>a:hover{border-color:var(--link)}
.gallery svg{display:block;width:100%;height:150px;margin-bottom:8px}.gallery small{display:block;color:var(--soft)}
i{display:inline-block;width:11px;height:11px;margin-right:7px;border:1px solid #8a94a3;border-radius:2px}
.zoom{color:var(--soft);font-size:13px}
.zoom:has(:checked)+.picture>svg{max-width:none}
.hit{fill:transparent}polyline.hit{fill:none;stroke:transparent;stroke-width:9}
a:hover>.hit,a:focus-visible>.hit{stroke:var(--link);stroke-width:3}
nav{position:fixed;inset:0 auto 0 0;width:300px;padding:16px;overflow:auto;background:var(--wash);border-right:1px solid var(--line);font-size:14px}
nav ul{list-style:none;margin:0;padding-left:14px}nav>ul{padding:0}nav li{margin:3px 0}
nav details{margin:0}
nav h2{font-size:12px;letter-spacing:.06em;text-transform:uppercase;color:var(--soft);margin:20px 0 4px}
nav .home{font-weight:600;font-size:17px;color:inherit;overflow-wrap:anywhere}
nav [aria-current]{font-weight:600;color:var(--ink)}
nav small{display:block;color:var(--soft)}
input[type=search]{width:100%;margin-top:12px;padding:7px 10px;border:1px solid #8a94a3;border-radius:4px;font:inherit}
main{padding:28px 36px}nav+main{margin-left:300px}
nav+main>section:not(:target){display:none}
nav+main:not(:has(>:target,>#opened>*))>#start{display:block}
#opened:has(>*)~section{display:none}
.pages{columns:300px;font-size:14px}.steps a{margin-right:20px}
section{scroll-margin-top:28px}
.changes{list-style:none;padding:0;font-size:14px}
.changes li{border-left:4px solid var(--mark);padding:2px 10px;margin:2px 0;overflow-wrap:anywhere}
.key span{border-left:14px solid var(--mark);padding:0 16px 0 6px}
.counts table{width:auto}.counts td+td,.counts th+th{text-align:right}
.index{columns:300px;padding-left:18px;font-size:14px}.index a{text-decoration:underline}.index small{color:var(--soft);margin-left:6px}
details{margin:8px 0}summary{cursor:pointer}h3{font-size:16px;margin:0 0 4px}
.compared{border-top:1px solid var(--line);margin-top:24px;padding-top:16px}
figcaption{float:left;font-weight:600;margin-right:12px}
.pair{display:grid;grid-auto-flow:column;grid-auto-columns:1fr;gap:16px}.pair figure{margin:0;min-width:0}
@media(max-width:800px){nav{position:static;width:auto;max-height:40vh}nav+main{margin:0}main{padding:16px}.pair{display:block}}
@media print{nav,.zoom{display:none}nav+main{margin:0}.picture>svg{max-width:100%!important}}
`;
