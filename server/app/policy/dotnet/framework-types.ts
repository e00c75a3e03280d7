/** The framework's types that policies commonly ban, each with its static members. Only a compiler knows the rest. */

export const FRAMEWORK = /^(System|Microsoft)\b/;

const CLOCK = 'Now|UtcNow|Today|MinValue|MaxValue|UnixEpoch|(Try)?Parse(Exact)?|From\\w+|SpecifyKind|DaysInMonth';
const ENTRY = 'Exists|Delete|Move|[GS]et\\w+Time(Utc)?';

const STATIC_MEMBERS: Readonly<Record<string, string>> = {
  'System.Activator': 'CreateInstance\\w*',
  'System.AppDomain': 'CurrentDomain',
  'System.Console':
    '(Write|Read)(Line|Key)?|Out|Error|In|Clear|Beep|Title|\\w+Color|\\w+Encoding|Set\\w+|OpenStandard\\w+',
  'System.DateTime': CLOCK,
  'System.DateTimeOffset': CLOCK,
  'System.Environment':
    '(Get|Set|Expand)EnvironmentVariables?|GetFolderPath|GetCommandLineArgs|Exit(Code)?|FailFast|NewLine|(Machine|User)Name|Current(Directory|ManagedThreadId)|Process(orCount|Id|Path)|OSVersion|TickCount(64)?|SpecialFolder',
  'System.Exception': '',
  'System.GC': 'Collect|SuppressFinalize|KeepAlive|GetTotalMemory|WaitForPendingFinalizers',
  'System.Guid': 'NewGuid|CreateVersion7|Empty|(Try)?Parse(Exact)?',
  'System.Random': 'Shared',
  'System.TimeProvider': 'System',
  'System.Uri': 'TryCreate|(Escape|Unescape)DataString',
  'System.Configuration.ConfigurationManager': 'AppSettings|ConnectionStrings|GetSection',
  'System.Data.DataRow': '',
  'System.Data.DataSet': '',
  'System.Data.DataTable': '',
  'System.Data.SqlClient.SqlCommand': '',
  'System.Data.SqlClient.SqlConnection': '',
  'System.Diagnostics.Debug': 'Assert|Fail|Print|Write(Line)?(If)?',
  'System.Diagnostics.Process': 'Start|GetCurrentProcess|GetProcess(es|ById|esByName)',
  'System.Diagnostics.Stopwatch': 'StartNew|GetTimestamp|GetElapsedTime',
  'System.Diagnostics.Trace': 'Assert|Fail|Write(Line)?(If)?|Trace(Error|Warning|Information)',
  'System.IO.Directory': `${ENTRY}|CreateDirectory|(Get|Enumerate)(Files|Directories|FileSystemEntries)|[GS]etCurrentDirectory|GetParent`,
  'System.IO.File': `${ENTRY}|(Read|Write|Append)(All\\w+|Lines(Async)?)|Open(Read|Write|Text)?|Create(Text)?|AppendText|Copy|[GS]etAttributes`,
  'System.IO.FileInfo': '',
  'System.IO.FileStream': '',
  'System.IO.Path':
    'Combine|Join|ChangeExtension|HasExtension|IsPath\\w+|Get(\\w*FileName\\w*|DirectoryName|Extension|\\w+Path|PathRoot)|\\w*Separator(Char)?',
  'System.IO.Stream': 'Null',
  'System.Net.WebClient': '',
  'System.Net.Http.HttpClient': '',
  'System.Net.Sockets.Socket': '',
  'System.Reflection.Assembly': 'Load(From|File)?|Get(Executing|Calling|Entry)?Assembly',
  'System.Text.RegularExpressions.Regex': 'IsMatch|Match(es)?|Replace|Split|Escape',
  'System.Threading.Mutex': '',
  'System.Threading.Thread': 'Sleep|Yield|CurrentThread|CurrentPrincipal',
  'System.Threading.Timer': '',
  'System.Threading.Tasks.Task':
    'Run|Delay|Yield|Factory|CompletedTask|From(Result|Exception|Canceled)|(When|Wait)(All|Any)',
  'System.Timers.Timer': '',
  'System.Web.HttpContext': 'Current',
  'Microsoft.AspNetCore.Http.HttpContext': '',
  'Microsoft.Data.SqlClient.SqlCommand': '',
  'Microsoft.Data.SqlClient.SqlConnection': '',
  'Microsoft.EntityFrameworkCore.DbContext': '',
};

export const isFrameworkType = (name: string): boolean => Object.hasOwn(STATIC_MEMBERS, name);

export const isStaticMember = (type: string, member: string): boolean =>
  isFrameworkType(type) && new RegExp(`^(${STATIC_MEMBERS[type]})$`).test(member);
