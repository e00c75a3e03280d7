import type { CSharpFile } from './csharp';
import { isStaticMember } from './framework-types';

/**
 * The types of the namespaces that the SDK imports into every file, where policies commonly ban them. Code needs no using
 * directive for these, so their names are the only sign of a use.
 */
const TYPE_NAMES: Readonly<Record<string, RegExp>> = {
  'System.Net.Http':
    /^(I?Http(Client\w*|Content|CompletionOption|IOException|KeepAlivePingPolicy|Message\w+|Method|Protocol\w+|Request(Error|Exception|Message|Options\w*)|ResponseMessage|VersionPolicy)|(ByteArray|FormUrlEncoded|Multipart(FormData)?|ReadOnlyMemory|Stream|String)Content|(Delegating|MessageProcessing|SocketsHttp)Handler|SocketsHttp\w+Context|ClientCertificateOption|HeaderEncodingSelector)$/,
  'System.Net.Http.Json': /^(JsonContent|(Get|Delete|Read)FromJsonAs\w+|(Post|Put|Patch)AsJsonAsync)$/,
  'System.IO':
    /^(File|File(Access|Attributes|Info|Mode|Options|Share|Stream\w*|System\w+|(NotFound|Load)Exception)|Directory(Info|NotFoundException)?|Drive(Info|Type|NotFoundException)|Path|(Buffered|Memory|UnmanagedMemory)?Stream|(Binary|Stream|String|Text)(Reader|Writer)|(IO|EndOfStream|InvalidData|PathTooLong)Exception|EnumerationOptions|RandomAccess|SearchOption|SeekOrigin|UnixFileMode)$/,
};

/** Where a file uses the namespace, unless the name `isOwn`. Undefined if we do not know its types. */
export function linesUsingImplicitly(
  namespace: string,
  { identifiers, roles }: CSharpFile,
  isOwn: (name: string) => boolean,
): number[] | undefined {
  const pattern = TYPE_NAMES[namespace];
  // ASP.NET's request has such a method too.
  const isOfRequest = (name: string): boolean =>
    name === 'ReadFromJsonAsync' && identifiers.has('Request') && !identifiers.has('Content');
  const lineOf = (name: string): number | undefined =>
    name.includes('JsonAs')
      ? roles.lineOfMember(name)
      : roles.lineOfType(name, (member) => isStaticMember(`${namespace}.${name}`, member));
  return (
    pattern &&
    [...identifiers].flatMap((name) => (pattern.test(name) && !isOwn(name) && !isOfRequest(name) && lineOf(name)) || [])
  );
}
