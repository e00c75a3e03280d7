/**
 * The types of the namespaces that the SDK imports into every file, where policies commonly ban them. Code needs no using
 * directive for these, so their names are the only sign of a use.
 */
const TYPE_NAMES: Readonly<Record<string, RegExp>> = {
  'System.Net.Http':
    /^(I?Http(Client\w*|Content|CompletionOption|IOException|KeepAlivePingPolicy|Message\w+|Method|Protocol\w+|Request(Error|Exception|Message|Options\w*)|ResponseMessage|VersionPolicy)|(ByteArray|FormUrlEncoded|Multipart(FormData)?|ReadOnlyMemory|Stream|String)Content|(Delegating|MessageProcessing|SocketsHttp)Handler|SocketsHttp\w+Context|ClientCertificateOption|HeaderEncodingSelector)$/,
  'System.Net.Http.Json': /^(JsonContent|(Get|Delete)FromJsonAs\w+|(Post|Put|Patch)AsJsonAsync)$/,
  'System.IO':
    /^(File|File(Access|Attributes|Info|Mode|Options|Share|Stream\w*|System\w+|(NotFound|Load)Exception)|Directory(Info|NotFoundException)?|Drive(Info|Type|NotFoundException)|Path|(Buffered|Memory|UnmanagedMemory)?Stream|(Binary|Stream|String|Text)(Reader|Writer)|(IO|EndOfStream|InvalidData|PathTooLong)Exception|EnumerationOptions|RandomAccess|SearchOption|SeekOrigin|UnixFileMode)$/,
};

/** Which of a file's identifiers may belong to the namespace. Undefined if we do not know its types. */
export function implicitNames(namespace: string, identifiers: ReadonlySet<string>): string[] | undefined {
  const pattern = TYPE_NAMES[namespace];
  return pattern && [...identifiers].filter((identifier) => pattern.test(identifier));
}

export const isImplicitExtension = (name: string): boolean => /JsonAs/.test(name);
