import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as u,c as h}from"./chunk-ENJKXPUJ.js";import{j as c,k as s,l,r as t,t as n,u as y}from"./chunk-UNGPGPHL.js";import{b as a,d as m}from"./chunk-VVHFLQSX.js";import{b as d,c as p}from"./chunk-OM66SFAU.js";import"./chunk-4OTMHKU4.js";var i={demo:{summary:"Diagnose a slow query in an embedded Postgres",load:()=>import("./command-G3PD2ZUZ.js")},doctor:{summary:"Find out why a server, skill or agent does not work",load:()=>import("./command-OJB6N2RH.js")},keys:{summary:"List, set and remove credentials",load:()=>import("./command-QGU4PWAL.js")},config:{summary:"Print the entry that adds our servers to a client",load:()=>import("./command-HNEHEXOK.js")},add:{summary:"Check a server's JSON from any README, and merge it into .mcp.json",load:()=>import("./command-CQQYFA3C.js")},skills:{summary:"List, install, update and remove our skills",load:()=>import("./command-DHBGKMLQ.js")}},v=`Usage: mcp-lanes <server> [--tools a,b] [--check] [--http]
       mcp-lanes <command>

Servers:
  ${a.map(e=>e.name).join(", ")}
  pg_readonly --demo serves a generated shop database.

Commands:
${y(Object.entries(i).map(([e,{summary:r}])=>[`  ${e}`,r]))}

Each takes --help. --version prints the version.`;async function O(e){try{let r=m(e[0]??"");if(r)return await g(r);process.stdout.on("error",()=>{}),process.exitCode=await f(e)}catch(r){let o=r instanceof TypeError&&"code"in r;n(new c({}).secrets.redactError(d(r))),o&&n(`\`mcp-lanes ${e[0]} --help\` lists the options.`),process.exitCode=r instanceof s||o?2:1}process.stdout.write("",()=>process.stderr.write("",()=>process.exit()))}async function f([e="help",...r]){if(["--version","-v"].includes(e))return t(p),0;if(e==="help"&&r[0]&&Object.hasOwn(i,r[0]))return f([r[0],"--help"]);if(["--help","-h","help"].includes(e))return t(v),0;/^(pg|postgres|github|notion)|read-?only|writ/i.test(e)&&h(e);let o=await l("command",e,i).load();return!r.includes("--help")&&!r.includes("-h")?o.run(r):(t(o.usage),0)}async function g(e){if(u(e.plugin),e.name!=="pg_readonly")throw new s("Only pg_readonly takes --demo.");await(await import("./serve-3VYBO6DE.js")).serveDemo()}export{O as main};
